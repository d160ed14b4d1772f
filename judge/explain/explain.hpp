// Finds out why a program got its verdict.
#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <vector>

#include "judge/explain/task/task_facts.hpp"
#include "judge/explain/task/task_runner.hpp"
#include "judge/explain/task/vote.hpp"
#include "judge/model/explanation.hpp"

namespace gavel::explain {

struct Request {
    const std::vector<config::Language>& languages;
    const Task& task;
    const TaskFacts& facts;
    const Source& source;
    const Result& result;
    std::chrono::seconds budget;  // Of time in a slot.
    // Public counterexamples to other programs, which are tried first. More may turn up while it waits for a slot.
    std::function<std::vector<std::string>()> known;
    Voting voting;
};

// Empty when there is nothing to say. Throws BrokenProblem when one of the package's programs does not
// compile.
[[nodiscard]] std::optional<Explanation> explain_verdict(const SlotLender& lender, const Request& request);

[[nodiscard]] inline bool wants_explaining(Verdict verdict) {
    return verdict != Verdict::accepted && verdict != Verdict::judge_error;
}

}  // namespace gavel::explain
