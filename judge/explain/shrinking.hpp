// Makes an input simpler for as long as it stays valid and a program still fails on it.
#pragma once

#include "judge/explain/task/oracle.hpp"

namespace gavel::explain {

// It can be worked through on paper.
inline constexpr ByteSize largest_handy_input{100};

// A failure, seen under the task's full limits.
struct Failure {
    TestFiles test;
    Examination run;
    bool hidden = false;        // It is a hidden test, or was shrunk from one.
    bool minimal = false;       // The program passes every simpler input on offer.
    bool simpler_pass = false;  // It is minimal, and there was such an input to try.
    bool only_slow = false;     // Simpler inputs take less and less time, so there is no loop to show.
    bool leftover = false;      // It is two independent cases, and each passes alone.
    int cases = 1;              // For a minimal one, how many answers to inputs that pass make up its own.
};

[[nodiscard]] bool is_over_a_limit(const Failure& failure);

// Whether the run failed in a way that can be told from another right answer.
[[nodiscard]] bool is_surely_wrong(const TaskFacts& facts, const Examination& run);

// Whether a failure on an input that the search made can be held against a program. It is the costly part of the
// check, and leaves validity to the caller.
[[nodiscard]] bool is_fair(Oracle& oracle, const Failure& failure);

// Stops at the best so far when the runner's clock reaches `until`.
[[nodiscard]] Failure shrink(Oracle& oracle, const Executable& program, const Failure& start,
                             TaskRunner::Duration until);

}  // namespace gavel::explain
