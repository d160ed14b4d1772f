#include "problems/calls/rules/call_rules.hpp"

#include <algorithm>

#include "problems/calls/rules/shrinking.hpp"
#include "problems/calls/rules/usage.hpp"

namespace gavel::problems::calls {
namespace {

Lines lines_in(std::string_view input) {
    return unless_refused([&] { return parse_test(input).lines; }).value_or(Lines{});
}

}  // namespace

CallRules::CallRules(std::span<const Grammar::Test> tests, const Interface& interface, const GivenBounds& bounds)
    : usage_{std::make_shared<const Usage>(usage_in(tests, interface, bounds))} {}

std::vector<InputRule> CallRules::in_words() const {
    std::vector<InputRule> all;
    for (const Callable& callable : usage_->callables) {
        std::vector<InputRule> rules = calls::in_words(callable.rules);
        if (!rules.empty()) {
            all.push_back({.text = say("In {0}:", callable.title)});
        }
        for (InputRule& rule : rules) {
            ++rule.depth;
            for (auto* bound : {&rule.low, &rule.high}) {
                if (*bound && !(*bound)->key.empty()) {
                    (*bound)->key.insert(0, callable.title + ".");
                }
            }
            all.push_back(std::move(rule));
        }
    }
    return all;
}

std::set<std::string> CallRules::used_bounds() const {
    std::set<std::string> used;
    for (const Callable& callable : usage_->callables) {
        if (const auto& inference = callable.rules.inference) {
            for (const std::string& key : inference->used_bounds) {
                used.insert(callable.title + "." + key);
            }
        }
    }
    return used;
}

bool CallRules::has_state() const {
    return usage_->opening || std::ranges::any_of(usage_->callables, [](const Callable& callable) {
               return callable.bare_uses < callable.sightings.size();
           });
}

bool CallRules::allows(std::string_view input) const {
    return usage_->allows(lines_in(input), Reach::tested);
}

std::optional<std::string> CallRules::generate(std::uint64_t seed, Grammar::Size size, Grammar::Values values) const {
    grammar::Dice dice{seed};
    const auto lines = generate_lines(*usage_, dice, {size, values});
    return lines ? std::optional{written(*lines)} : std::nullopt;
}

std::string CallRules::shrink(std::string_view input,
                              const std::function<Grammar::Trial(const std::string&)>& attempt) const {
    const Lines lines = lines_in(input);
    const Reach reach = usage_->allows(lines, Reach::generated) ? Reach::generated : Reach::tested;
    std::set<std::string> offered;
    const Lines shrunk = shrink_lines(
        lines, [&](const Lines& candidate) { return usage_->allows(candidate, reach); },
        [&](const Lines& candidate) {
            const auto [text, is_new] = offered.insert(written(candidate));
            return is_new ? attempt(*text) : Grammar::Trial::passes;
        });
    return shrunk == lines ? std::string{input} : written(shrunk);
}

}  // namespace gavel::problems::calls
