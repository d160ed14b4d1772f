// Makes explanations and drawings. These functions run programs, in slots that nothing else wants.
#pragma once

#include <optional>
#include <stop_token>

#include "judge/explain/task/task_runner.hpp"
#include "judge/model/explanation.hpp"
#include "judge/model/submission.hpp"
#include "judge/service/app.hpp"

namespace gavel::service {

[[nodiscard]] explain::SlotLender idle_slots(App& app, const std::stop_token& stop);

// Whether it is judged, and both the judge's verdict and the one that counts are the program's fault.
[[nodiscard]] bool has_failed(App& app, const Submission& submission);

// For the command line. It stores nothing. A fault of the package is logged, and gives no explanation.
[[nodiscard]] std::optional<Explanation> explain_source(App& app, const ProblemId& problem, const Source& source,
                                                        const Result& result);

// Stores the explanation and its drawings, unless it has a fresh one or needs none. It takes turns with others;
// `viewed` says that someone is waiting for it.
void explain_submission(App& app, const Submission& submission, bool viewed, const std::stop_token& stop = {});

}  // namespace gavel::service
