// The package's own generator, validators and shrinker come first, and a grammar stands in for those that it lacks.
#include <algorithm>
#include <array>

#include "judge/explain/task/input_format.hpp"
#include "judge/explain/text/cuts.hpp"

namespace gavel::explain {
namespace {

constexpr std::size_t tests_of_a_validator = 3;
constexpr std::size_t percent_left_by_a_small_gain = 80;

class TextFormat : public InputFormat {
public:
    TextFormat(TaskRunner& runner, const TaskFacts& facts)
        : runner_{runner}, definition_{runner.task().definition}, facts_{facts} {}

    [[nodiscard]] bool can_generate() const override { return definition_.generator || facts_.grammar; }

    std::optional<std::string> generate(std::uint64_t seed, InputSize size) override {
        const std::string number = std::to_string(seed), mode{name_of(size)};
        return facts_.results.recall({"input", number, mode}, [&] {
            return definition_.generator ? runner_.ask(*definition_.generator, {number, mode}, {})
                                         : facts_.grammar.value().generate(seed, size);
        });
    }

    bool can_validate() override {
        return !(definition_.validators.empty() && facts_.written.empty()) &&
               std::ranges::all_of(definition_.validators, [&](const auto& validator) { return works(validator); });
    }

    Validity validity_of(const TestFiles& test) override {
        const auto finds_fault = [&](const auto& grammar) {
            return grammar.fault_in(read_file(test.input)).has_value();
        };
        const auto rejects = [&](const problems::Validator& validator) {
            return works(validator) &&
                   !facts_.results.decide({"valid", pipeline::key_of_files(validator.program.files).hex, test.hash.hex,
                                           pipeline::key_of(test.info.validator_args).hex},
                                          [&] { return runner_.accepts(validator, test); });
        };
        if (std::ranges::any_of(facts_.written, finds_fault) || std::ranges::any_of(definition_.validators, rejects)) {
            return Validity::invalid;
        }
        return can_validate() ? Validity::valid : Validity::unchecked;
    }

    [[nodiscard]] bool has_authors_shrinker() const override { return definition_.shrinker.has_value(); }

    bool shrink(const Shrinking& caller) override {
        using Trial = problems::Grammar::Trial;
        if (has_authors_shrinker()) {
            return offer_cuts(caller, false);
        }
        // A grammar ends every line, but a missing last line end may be what the program fails on.
        const bool ends_open = !caller.input.empty() && !caller.input.ends_with('\n');
        const std::string start = ends_open ? caller.input + '\n' : caller.input;
        const bool fits = facts_.grammar && !facts_.grammar->fault_in(start);
        if (fits) {
            std::ignore = facts_.grammar->shrink(start, [&](const std::string& simpler) {
                const std::string candidate = ends_open ? without_last_line_end(simpler) : simpler;
                return caller.gives_up() ? Trial::stop : caller.take(candidate, false) ? Trial::fails : Trial::passes;
            });
        }
        // An inferred grammar knows only what the tests hold, and a validator may allow less.
        if (!caller.gives_up() && (!fits || facts_.written.empty()) && validity_of(caller.test) == Validity::valid) {
            return offer_cuts(caller, true);
        }
        return fits && !caller.gives_up();
    }

    [[nodiscard]] Message describe(std::string_view input) const override {
        const auto words = facts_.grammar ? facts_.grammar->describe(input) : std::nullopt;
        return words.value_or(say("{0} bytes", input.size()));
    }

private:
    // A validator that rejects the task's own tests, as one written for Python 2 may, is left out.
    bool works(const problems::Validator& validator) {
        return facts_.results.decide({"works", pipeline::key_of_files(validator.program.files).hex}, [&] {
            const auto tests = facts_.some_small_tests(tests_of_a_validator);
            return tests.empty() || std::ranges::any_of(tests, [&](const Test* test) {
                       return runner_.accepts(validator, runner_.load(*test));
                   });
        });
    }

    bool offer_cuts(const Shrinking& caller, bool blind) {
        // Candidates that have just passed would mostly pass again, so after a small gain the search goes on from
        // the same place, and comes round to them last.
        std::size_t place = 0;
        while (const auto cuts = blind ? std::optional{generic_cuts(caller.input)} : authors_cuts(caller)) {
            const std::size_t size = caller.input.size();
            std::size_t tried = 0;
            while (tried < cuts->size() && !caller.gives_up() &&
                   !caller.take(apply_cut(caller.input, (*cuts)[(place + tried) % cuts->size()]), blind)) {
                ++tried;
            }
            if (tried == cuts->size() || caller.gives_up()) {
                return tried == cuts->size();
            }
            const bool small_gain = 100 * caller.input.size() > percent_left_by_a_small_gain * size;
            place = small_gain ? (place + tried) % cuts->size() : 0;
        }
        return false;
    }

    std::optional<std::vector<Cut>> authors_cuts(const Shrinking& caller) {
        const auto printed = runner_.ask(definition_.shrinker.value(), {}, caller.test.input);
        std::vector<Cut> cuts;
        for (std::size_t at = 0, end = 0; printed && (end = printed->find('\0', at)) != std::string::npos;
             at = end + 1) {
            cuts.push_back({{0, caller.input.size(), printed->substr(at, end - at)}});
        }
        return printed ? std::optional{std::move(cuts)} : std::nullopt;
    }

    TaskRunner& runner_;
    const problems::Definition& definition_;
    const TaskFacts& facts_;
};

}  // namespace

std::string_view name_of(InputSize size) {
    static constexpr std::array<std::string_view, 3> names{"small", "mixed", "large"};
    return names.at(static_cast<std::size_t>(size));
}

std::unique_ptr<InputFormat> text_format(TaskRunner& runner, const TaskFacts& facts) {
    return std::make_unique<TextFormat>(runner, facts);
}

}  // namespace gavel::explain
