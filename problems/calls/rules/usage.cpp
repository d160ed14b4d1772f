#include "problems/calls/rules/usage.hpp"

#include <algorithm>

#include "support/strings.hpp"

namespace gavel::problems::calls {
namespace {

// Shorter texts, and those without letters, come about by chance.
constexpr std::size_t shortest_secret = 4;

// Stands for a function's name in a line such as `xs = [1, 2]`, whose own name may be any.
std::string kind_of_literal(const Line& line) {
    const Value& value = line.arguments.front();
    return line.target.empty()               ? "name"
           : value.has_items()               ? "items"
           : value.kind == Value::Kind::text ? "text"
                                             : "value";
}

// Empty if it uses a name that nothing has stored.
std::optional<std::pair<Line, Value>> model_and_arguments(const Line& line, const Scope& scope) {
    bool known = true;
    const auto type_of = [&](const std::string& name) {
        const auto found = scope.find(name);
        known = known && found != scope.end();
        return known ? found->second : "";
    };
    Value arguments = Value::of_items(Value::Kind::tuple, line.arguments);
    each_scalar(arguments, [&](Value& value) {
        if (value.kind == Value::Kind::name) {
            value.scalar = type_of(value.scalar);
        }
    });
    const Line model{.kind = line.kind,
                     .object = line.object.empty() ? "" : type_of(line.object),
                     .name = line.kind == Line::Kind::value ? kind_of_literal(line) : line.name,
                     .keywords = line.keywords};
    return known ? std::optional{std::pair{model, std::move(arguments)}} : std::nullopt;
}

std::size_t arity_of(const Callable& callable) {
    return callable.sightings.front().value.items.size();
}

std::vector<Callable>::const_iterator find_callable(const Usage& usage, const Line& model, const Value& arguments) {
    return std::ranges::find_if(usage.callables, [&](const Callable& callable) {
        return callable.model == model && arity_of(callable) == arguments.items.size();
    });
}

std::string title_for(const Usage& usage, const Line& model) {
    const std::string plain = model.object.empty() ? model.name : model.object + "." + model.name;
    const auto same = std::ranges::count_if(usage.callables, [&](const Callable& other) {
        return other.model.object == model.object && other.model.name == model.name;
    });
    return same == 0 ? plain : fmt::format("{}-{}", plain, same + 1);
}

// Of several with its name, the one that suits it best.
const Signature* signature_of(const Callable& callable, const Interface& interface) {
    const Signature* best = nullptr;
    const auto fit = [&](const Signature& signature) {
        return std::pair{signature.parameters.size() == arity_of(callable), signature.owner == callable.model.object};
    };
    for (const Signature& signature : interface.signatures) {
        if (signature.name == callable.model.name && (best == nullptr || fit(signature) > fit(*best))) {
            best = &signature;
        }
    }
    return best;
}

std::vector<std::string> parameter_names(const Callable& callable, const Interface& interface) {
    if (callable.model.kind == Line::Kind::value) {
        return {callable.model.name};
    }
    const Signature* signature = signature_of(callable, interface);
    std::vector<std::string> names;
    for (std::size_t i = 0; i + callable.model.keywords.size() < arity_of(callable); ++i) {
        const bool named =
            signature != nullptr && i < signature->parameters.size() && !signature->parameters[i].name.empty();
        names.push_back(named ? signature->parameters[i].name : fmt::format("x{}", i + 1));
    }
    names.insert(names.end(), callable.model.keywords.begin(), callable.model.keywords.end());
    return names;
}

GivenBounds bounds_of(const Callable& callable, const GivenBounds& bounds) {
    GivenBounds own;
    for (const auto& [key, typed] : bounds) {
        if (key.starts_with(callable.title + ".")) {
            own.emplace(key.substr(callable.title.size() + 1), typed);
        }
    }
    return own;
}

void note_test(Usage& usage, const Test& test, bool sample) {
    Scope scope;
    std::vector<Usage::Step> steps;
    for (const Line& line : test.lines) {
        auto [model, arguments] = model_and_arguments(line, scope).value();
        const auto place = static_cast<std::size_t>(find_callable(usage, model, arguments) - usage.callables.cbegin());
        if (place == usage.callables.size()) {
            usage.callables.push_back({.model = model, .title = title_for(usage, model)});
        }
        Callable& callable = usage.callables[place];
        callable.sightings.push_back({std::move(arguments), usage.tests.size(), sample});
        steps.push_back({place, !line.target.empty()});
        if (line.target.empty()) {
            ++callable.bare_uses;
            continue;
        }
        scope[line.target] = callable.title;
        if (sample) {
            usage.sample_names.emplace(callable.title, line.target);
        }
    }
    usage.tests.push_back(std::move(steps));
}

std::optional<std::size_t> opening_of(const Usage& usage, const Interface& interface) {
    if (usage.tests.empty()) {
        return std::nullopt;
    }
    const Usage::Step first = usage.tests.front().front();
    const Callable& callable = usage.callables[first.callable];
    const Signature* signature = signature_of(callable, interface);
    const bool sets_up = arity_of(callable) == 0 || (signature != nullptr && signature->result == "void");
    const bool starts_all = std::ranges::all_of(
        usage.tests, [&](const auto& steps) { return steps.size() > 1 && steps.front().callable == first.callable; });
    return sets_up && starts_all && !first.stores && callable.sightings.size() == usage.tests.size()
               ? std::optional{first.callable}
               : std::nullopt;
}

// Which texts are no secret of one hidden test.
class Publicity {
public:
    void see(const std::string& text, const Sighting& sighting) {
        auto& only_test = texts_.try_emplace(text, sighting.test).first->second;
        if (sighting.sample || only_test != sighting.test) {
            only_test.reset();
        }
    }

    [[nodiscard]] std::set<std::string> those(bool secret) const {
        std::set<std::string> chosen;
        for (const auto& [text, only_test] : texts_) {
            if (only_test.has_value() == secret) {
                chosen.insert(text);
            }
        }
        return chosen;
    }

private:
    std::map<std::string, std::optional<std::size_t>> texts_;
};

void sort_out_texts(Usage& usage) {
    Publicity words;
    for (Callable& callable : usage.callables) {
        Publicity texts;
        for (const Sighting& sighting : callable.sightings) {
            each_scalar(sighting.value, [&](const Value& value) {
                if (value.kind == Value::Kind::text) {
                    texts.see(value.scalar, sighting);
                    std::ranges::for_each(words_of(value.scalar), [&](const auto& word) { words.see(word, sighting); });
                }
            });
        }
        std::ranges::transform(texts.those(false), std::back_inserter(callable.shown_texts), Value::of_text);
    }
    usage.secret_words = words.those(true);
    std::erase_if(usage.secret_words, [](const std::string& word) {
        return word.size() < shortest_secret ||
               std::ranges::none_of(word, [](unsigned char c) { return std::isalpha(c) != 0 || c >= 0x80; });
    });
}

}  // namespace

std::optional<Usage::Use> Usage::follow(const Line& line, Scope& scope) const {
    auto parts = model_and_arguments(line, scope);
    const auto found = parts ? find_callable(*this, parts->first, parts->second) : callables.end();
    if (found == callables.end()) {
        return std::nullopt;
    }
    if (!line.target.empty()) {
        scope[line.target] = found->title;
    }
    return Use{static_cast<std::size_t>(found - callables.begin()), std::move(parts->second)};
}

bool Usage::allows(std::span<const Line> lines, Reach reach) const {
    Scope scope;
    return !lines.empty() && std::ranges::all_of(lines, [&](const Line& line) {
        const auto use = follow(line, scope);
        return use && (!opening || (use->callable == *opening) == (&line == lines.data())) &&
               calls::allows(callables[use->callable].rules, use->arguments, reach);
    });
}

Usage usage_in(std::span<const Grammar::Test> tests, const Interface& interface, const GivenBounds& bounds) {
    Usage usage;
    for (const Grammar::Test& test : tests) {
        if (const auto parsed = unless_refused([&] { return parse_test(test.input); })) {
            note_test(usage, *parsed, test.sample);
        }
    }
    for (Callable& callable : usage.callables) {
        callable.rules =
            infer_arguments(callable.sightings, parameter_names(callable, interface), bounds_of(callable, bounds));
    }
    usage.opening = opening_of(usage, interface);
    sort_out_texts(usage);
    return usage;
}

}  // namespace gavel::problems::calls
