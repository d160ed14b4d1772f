// Holds a driver's report against the solution's, outside the sandbox.
#pragma once

#include <optional>
#include <string_view>

#include "judge/pipeline/check/checker.hpp"
#include "judge/pipeline/check/comparison.hpp"
#include "problems/calls/interface.hpp"
#include "problems/calls/notation.hpp"
#include "problems/calls/report.hpp"

namespace gavel::pipeline {

struct CallDifference {
    // In the order in which they are looked at. `unreported`: the program ended, or spoiled its report.
    enum class Aspect { unreported, signature, thrown, returned, printed, argument };

    std::size_t line = 0;  // Of the test, from 0.
    Aspect aspect = Aspect::unreported;
    problems::calls::Outcome expected;
    problems::calls::Outcome found;
    std::size_t argument = 0;  // From 1.

    // The program threw where the solution does not.
    [[nodiscard]] bool is_crash() const;
};

// Empty, and with a limit that no right report on this test comes near.
[[nodiscard]] Excerpt room_for_report(const TestCase& test);

class CallComparison {
public:
    // The rules are for printed text. A tolerance among them serves values too.
    CallComparison(const problems::calls::Interface& interface, const ComparisonRules& rules);

    [[nodiscard]] std::optional<CallDifference> first_difference(std::string_view report,
                                                                 std::string_view answer) const;
    // Such as "`biggest([0, 0], 2)` should return `[0, 0]`, but yours returns `[0]`." Long values are cut.
    [[nodiscard]] Message sentence(const CallDifference& difference, const problems::calls::Line& line) const;
    // Throwing where the solution does not is a runtime error.
    [[nodiscard]] Finding finding(const TestCase& test, const Excerpt& report) const;

private:
    [[nodiscard]] std::optional<CallDifference> compare(problems::calls::Outcome found,
                                                        problems::calls::Outcome expected) const;

    const problems::calls::Interface& interface_;
    ComparisonRules rules_;
    problems::calls::Tolerance tolerance_;
};

}  // namespace gavel::pipeline
