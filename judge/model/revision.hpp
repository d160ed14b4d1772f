// What a problem was at some time. Every import or edit makes a revision, and none is ever changed.
#pragma once

#include <boost/describe/class.hpp>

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

// A test that no submission meets until an admin releases it.
struct HeldTest {
    Test test;
    Message reason;

    // Without an answer it waits for a solution to make one, and cannot be released.
    [[nodiscard]] bool has_answer() const { return !test.answer.hex.empty(); }
};
BOOST_DESCRIBE_STRUCT(HeldTest, (), (test, reason))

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
