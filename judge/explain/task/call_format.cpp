// Tests that are calls. The rules that hold in all of them generate, validate and shrink.
#include <algorithm>
#include <cmath>

#include "judge/explain/task/input_format.hpp"
#include "problems/calls/report.hpp"
#include "support/files.hpp"

namespace gavel::explain {
namespace {

class CallFormat : public InputFormat {
public:
    explicit CallFormat(const TaskFacts& facts) : rules_{facts.calls.value()}, refusals_{facts.refusals} {}

    [[nodiscard]] bool can_generate() const override { return true; }

    std::optional<std::string> generate(std::uint64_t seed, InputSize size) override {
        return rules_.generate(seed, size);
    }

    bool can_validate() override { return false; }

    Validity validity_of(const TestFiles& test) override {
        const std::string input = read_file(test.input);
        const bool refused = std::filesystem::exists(test.answer) &&
                             !std::ranges::includes(refusals_, refusals_in(input, read_file(test.answer)));
        return refused || !rules_.allows(input) ? Validity::invalid : Validity::unchecked;
    }

    [[nodiscard]] bool has_authors_shrinker() const override { return false; }

    bool shrink(const Shrinking& caller) override {
        using Trial = problems::Grammar::Trial;
        std::ignore = rules_.shrink(std::string{caller.input}, [&](const std::string& candidate) {
            return caller.gives_up() ? Trial::stop : caller.take(candidate, false) ? Trial::fails : Trial::passes;
        });
        return !caller.gives_up();
    }

    [[nodiscard]] Message describe(std::string_view input) const override { return say("{0} bytes", input.size()); }

private:
    const problems::calls::CallRules& rules_;
    const std::set<std::string>& refusals_;
};

}  // namespace

std::set<std::string> refusals_in(std::string_view input, std::string_view report) {
    using namespace problems::calls;
    const auto lines = unless_refused([&] { return parse_test(input).lines; }).value_or(std::vector<Line>{});
    const std::vector<Outcome> outcomes = parse_report(report);
    std::set<std::string> refusals;
    for (std::size_t i = 0; i < std::min(lines.size(), outcomes.size()); ++i) {
        const Value& value = outcomes[i].returned;
        if (value.kind == Value::Kind::none || (value.kind == Value::Kind::real && !std::isfinite(value.real()))) {
            refusals.insert(fmt::format("{} {} {}", lines[i].name, outcomes[i].name, value.scalar));
        }
    }
    return refusals;
}

std::unique_ptr<InputFormat> call_format(const TaskFacts& facts) {
    return std::make_unique<CallFormat>(facts);
}

}  // namespace gavel::explain
