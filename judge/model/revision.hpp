// What a problem was at some time. Every import or edit makes a revision, and none is ever changed.
#pragma once

#include <boost/describe/class.hpp>
#include <boost/describe/enum.hpp>

#include <chrono>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "judge/model/ids.hpp"
#include "judge/model/task.hpp"
#include "judge/model/time.hpp"
#include "support/message.hpp"

namespace gavel {

// What must change for a held test to be judged.
BOOST_DEFINE_ENUM_CLASS(HeldFor,
                        solution,  // The solution must pass it.
                        layout,    // It is unlike the other tests, or breaks the rules: they must allow it.
                        rules)     // It was made from inferred rules, which a teacher must confirm.

// A test that no submission meets until an admin releases it.
struct HeldTest {
    Test test;
    Message reason;
    HeldFor cause = HeldFor::solution;

    // Without an answer it waits for a solution to make one, and cannot be released.
    [[nodiscard]] bool has_answer() const { return !test.answer.hex.empty(); }
};
BOOST_DESCRIBE_STRUCT(HeldTest, (), (test, reason, cause))

// How long the reference solution needs, by the name of the test.
using SolutionTimes = std::map<std::string, std::chrono::milliseconds>;

// All that a revision keeps. Whether students see the problem is no part of it, so going back reveals nothing.
struct ProblemState {
    Task task;
    std::vector<HeldTest> held;
    SolutionTimes solution_times;
};
BOOST_DESCRIBE_STRUCT(ProblemState, (), (task, held, solution_times))

struct Revision {
    RevisionNumber number{};
    Time made_at;
    std::optional<std::string> author;       // Empty for the command line.
    std::optional<RevisionNumber> previous;  // Where going back leads. After a revert, that is further back still.
    std::vector<Message> changes;
};

}  // namespace gavel
