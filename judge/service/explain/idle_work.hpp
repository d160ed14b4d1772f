// Explanations and drawings that the server makes in the background. The queue is bounded and not stored: what drops
// out is asked for again when someone looks.
#pragma once

#include "judge/service/app.hpp"

namespace gavel::service {

// Puts it ahead of those that nobody is looking at.
void ask_for_explanation(App& app, SubmissionId id);

// Does the work for as long as it lives, and queues more as submissions and problems change.
class IdleWork {
public:
    explicit IdleWork(App& app);

private:
    Events::Subscription subscription_;
    WorkQueue::Crew crew_;
};

}  // namespace gavel::service
