// A package's own solutions: which of them can run here, what each should get, and the time limit that they imply.
#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <vector>

#include "judge/model/result.hpp"
#include "judge/model/task.hpp"
#include "judge/service/app.hpp"
#include "support/message.hpp"

namespace gavel::service {

// Such as "accepted/sum.cpp".
[[nodiscard]] std::string path_of(const problems::Solution& solution);

// Empty when its language is offered.
[[nodiscard]] std::optional<Message> why_not_runnable(const App& app, const problems::Program& program);

// The verdicts that it may get, the most fitting first. None when its folder claims nothing.
[[nodiscard]] std::vector<Verdict> expected_verdicts(const problems::Solution& solution);

// The time of its slowest test as it counts against the limit, which some languages get a multiple of.
[[nodiscard]] std::chrono::milliseconds weighted_time(const App& app, const Result& result);

// The smallest limit that gives a solution which needs `time` the room that the package asks for.
[[nodiscard]] std::chrono::milliseconds limit_for(const problems::Definition& definition,
                                                  std::chrono::milliseconds time);

struct DerivedLimit {
    std::chrono::milliseconds limit{};
    std::string slowest;
    std::chrono::milliseconds time{};  // Weighted.
};

// Runs the accepted solutions under a generous limit. Empty when none of them passes.
[[nodiscard]] std::optional<DerivedLimit> derive_time_limit(App& app, Task task);

}  // namespace gavel::service
