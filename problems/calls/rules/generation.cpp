// A new test takes from an old one only what it stores. The other lines, and all arguments, are drawn anew.
#include <algorithm>

#include "problems/calls/rules/usage.hpp"
#include "support/strings.hpp"

namespace gavel::problems::calls {
namespace {

// A sample's arguments keep the rules that inference has missed, and have real words.
constexpr int percent_varied_samples = 30;
constexpr int tries_at_a_variation = 8;
// As get(key) after put(key, value), and find(x, items) with an x from the items.
constexpr int percent_echoed_arguments = 50, percent_echoed_items = 50;
// Chance never spells a word that the statement gives a meaning.
constexpr int percent_with_shown_texts = 30, percent_of_texts_shown = 80;
constexpr std::size_t most_small_lines = 8, most_mixed_lines = 20, most_large_lines = 200;

class TestWriter {
public:
    TestWriter(const Usage& usage, grammar::Dice& dice, const Wish& wish) : usage_{usage}, dice_{dice}, wish_{wish} {}

    std::optional<std::vector<Line>> write() && {
        const std::vector<Usage::Step>& model = usage_.tests[dice_.below(usage_.tests.size())];
        if (usage_.opening) {
            add(*usage_.opening, false);
        }
        for (std::size_t others = 0; const Usage::Step& step : model) {
            if (step.stores) {
                add_any(dice_.below(std::min(std::exchange(others, 0), most_small_lines) + 1));
                add(step.callable, true);
            } else {
                ++others;
            }
        }
        add_any(model.size() == 1 ? 1 : number_of_lines(model.size()));
        return usage_.allows(lines_, Reach::generated) ? std::optional{std::move(lines_)} : std::nullopt;
    }

private:
    // Whether the wish leaves the values open.
    [[nodiscard]] bool is_free() const {
        return wish_.values == Grammar::Values::any && wish_.size != Grammar::Size::large;
    }

    std::size_t number_of_lines(std::size_t in_model) {
        if (wish_.size == Grammar::Size::large) {
            return std::min(2 * in_model, most_large_lines);
        }
        const std::size_t most = wish_.size == Grammar::Size::small ? most_small_lines : most_mixed_lines;
        return 1 + std::max(dice_.below(most), dice_.below(most));
    }

    void add_any(std::size_t count) {
        const std::size_t wanted = lines_.size() + count;
        for (std::size_t tries = 2 * count; tries > 0 && lines_.size() < wanted; --tries) {
            if (const auto callable = any_callable()) {
                add(*callable, false);
            }
        }
    }

    // Of those that can be called here, and as often as in the tests.
    std::optional<std::size_t> any_callable() {
        std::optional<std::size_t> chosen;
        std::size_t uses = 0;
        for (std::size_t i = 0; i < usage_.callables.size(); ++i) {
            const Callable& callable = usage_.callables[i];
            if (callable.bare_uses > 0 && i != usage_.opening &&
                (callable.model.object.empty() || any_name_of(callable.model.object))) {
                uses += callable.bare_uses;
                chosen = dice_.below(uses) < callable.bare_uses ? i : chosen;
            }
        }
        return chosen;
    }

    std::optional<std::string> any_name_of(const std::string& type) {
        std::vector<std::string> names;
        for (const auto& [name, its_type] : scope_) {
            if (its_type == type) {
                names.push_back(name);
            }
        }
        return names.empty() ? std::nullopt : std::optional{names[dice_.below(names.size())]};
    }

    // A hidden test's names are its own text.
    std::string fresh_name(const Callable& callable) {
        for (auto [shown, end] = usage_.sample_names.equal_range(callable.title); shown != end; ++shown) {
            if (!scope_.contains(shown->second)) {
                return shown->second;
            }
        }
        const bool is_literal = callable.model.kind == Line::Kind::value;
        const std::string stem = is_literal ? "x" : lower_case(callable.model.name.substr(0, 1));
        std::string name = stem;
        const auto is_taken = [&] {
            return scope_.contains(name) || std::ranges::count(usage_.callables, name, &Callable::title) > 0;
        };
        for (int number = 2; is_taken(); ++number) {
            name = stem + std::to_string(number);
        }
        return name;
    }

    std::optional<Value> any_sample(const Callable& callable) {
        std::vector<const Value*> shown;
        for (const Sighting& sighting : callable.sightings) {
            if (sighting.sample) {
                shown.push_back(&sighting.value);
            }
        }
        return shown.empty() ? std::nullopt : std::optional{*shown[dice_.below(shown.size())]};
    }

    std::optional<Value> arguments_for(const Callable& callable) {
        const auto made = generate_value(callable.rules, dice_, wish_);
        const bool varies = is_free() && dice_.percent(percent_varied_samples);
        for (int tries = varies ? tries_at_a_variation : 0; tries > 0 && callable.rules.understood; --tries) {
            const auto sample = any_sample(callable), other = made && dice_.percent(50) ? made : any_sample(callable);
            if (!sample) {
                break;
            }
            Value varied = dice_.percent(50) ? crossed(*sample, *other, dice_) : crossed(*other, *sample, dice_);
            if (varied != *sample && allows(callable.rules, varied, Reach::generated)) {
                return varied;
            }
        }
        return made ? made : any_sample(callable);
    }

    // Puts one of the values in that place of the arguments, unless that breaks a rule.
    void try_one_of(std::span<const Value> values, Value& place, const Value& arguments, const Callable& callable) {
        if (!values.empty()) {
            const Value own = std::exchange(place, values[dice_.below(values.size())]);
            if (!allows(callable.rules, arguments, Reach::generated)) {
                place = own;
            }
        }
    }

    void add_echoes(Value& arguments, const Callable& callable) {
        std::vector<Value> inner;
        const bool quotes = dice_.percent(percent_with_shown_texts);
        for (Value& argument : arguments.items) {
            each_scalar(argument, [&](Value& value) {
                if (quotes && value.kind == Value::Kind::text && dice_.percent(percent_of_texts_shown)) {
                    try_one_of(callable.shown_texts, value, arguments, callable);
                }
                if (argument.has_items()) {
                    inner.push_back(value);
                }
            });
        }
        for (Value& argument : arguments.items) {
            if (dice_.percent(percent_echoed_arguments)) {
                try_one_of(earlier_arguments_, argument, arguments, callable);
            } else if (!argument.has_items() && dice_.percent(percent_echoed_items)) {
                try_one_of(inner, argument, arguments, callable);
            }
        }
        earlier_arguments_.insert(earlier_arguments_.end(), arguments.items.begin(), arguments.items.end());
    }

    [[nodiscard]] bool is_secret(const Value& value) const {
        return value.kind == Value::Kind::text &&
               std::ranges::any_of(words_of(value.scalar),
                                   [&](const std::string& word) { return usage_.secret_words.contains(word); });
    }

    // Adds nothing if it finds no arguments, or lacks a name.
    void add(std::size_t place, bool stores) {
        const Callable& callable = usage_.callables[place];
        auto arguments = arguments_for(callable);
        if (!arguments) {
            return;
        }
        if (is_free()) {
            add_echoes(*arguments, callable);
        }
        Line line = callable.model;
        bool sound = true;
        const auto replace_type = [&](std::string& type) {
            type = any_name_of(type).value_or("");
            sound = sound && !type.empty();
        };
        each_scalar(*arguments, [&](Value& value) {
            sound = sound && !is_secret(value);
            if (value.kind == Value::Kind::name) {
                replace_type(value.scalar);
            }
        });
        if (!line.object.empty()) {
            replace_type(line.object);
        }
        line.arguments = std::move(arguments->items);
        line.target = stores ? fresh_name(callable) : "";
        if (sound && usage_.follow(line, scope_)) {
            lines_.push_back(std::move(line));
        }
    }

    const Usage& usage_;
    grammar::Dice& dice_;
    Wish wish_;
    std::vector<Line> lines_;
    Scope scope_;
    std::vector<Value> earlier_arguments_;
};

}  // namespace

std::optional<std::vector<Line>> generate_lines(const Usage& usage, grammar::Dice& dice, const Wish& wish) {
    return usage.tests.empty() ? std::nullopt : TestWriter{usage, dice, wish}.write();
}

}  // namespace gavel::problems::calls
