// Checks a problem against its own validators and solutions.
#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <vector>

#include "judge/model/problem.hpp"
#include "judge/model/result.hpp"
#include "judge/service/problems/packages/importing.hpp"

namespace gavel::service {

struct VerifiedSolution {
    std::string file;
    // The verdict that its folder claims; where several would do, the one that it got if that is among them.
    // "partial" for some but not all of the points, and empty when the folder claims nothing.
    std::string expected;
    bool ok = true;
    Result result;  // Of every test, except that one meant to be too slow stops when that is decided.
};
BOOST_DESCRIBE_STRUCT(VerifiedSolution, (), (file, expected, ok, result))

struct Remark {
    std::string subject;  // A test or a solution.
    Message text;
};
BOOST_DESCRIBE_STRUCT(Remark, (), (subject, text))

struct Verification {
    std::vector<std::string> tests;
    std::vector<Remark> invalid_inputs;
    std::vector<VerifiedSolution> solutions;
    std::vector<Remark> skipped;  // Solutions in a language that is not offered.
    std::vector<Message> errors;
    std::vector<Message> warnings;
    std::optional<std::chrono::milliseconds> derived_time_limit;  // From the accepted solutions, if one passed.

    [[nodiscard]] bool ok() const;
};
BOOST_DESCRIBE_STRUCT(Verification, (),
                      (tests, invalid_inputs, solutions, skipped, errors, warnings, derived_time_limit))

// `report` is called on several threads.
[[nodiscard]] Verification verify_problem(App& app, const Problem& problem, const Reporter& report);

}  // namespace gavel::service
