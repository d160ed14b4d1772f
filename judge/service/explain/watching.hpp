// A submission's run on the input of its explanation, recorded when someone asks to watch it.
#pragma once

#include <optional>

#include "judge/explain/record/recording.hpp"
#include "judge/service/explain/explanations.hpp"

namespace gavel::service {

struct WatchedRun {
    ProblemId problem;
    Source source;
    Counterexample example;
    explain::Recording recording;  // Without steps when the run could not be recorded.
};

// Whether it is short enough, and the language and the problem allow a recording.
[[nodiscard]] bool can_watch(App& app, const Submission& submission, const Counterexample& example);

// Refused unless the viewer may see the source and that input. A run that is not in memory takes a slot, as a trial
// does.
[[nodiscard]] WatchedRun watch_run(App& app, const Viewer& viewer, SubmissionId id);

}  // namespace gavel::service
