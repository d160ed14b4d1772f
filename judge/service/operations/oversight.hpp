// What an admin keeps an eye on. The caller has checked that it is an admin.
#pragma once

#include <string>
#include <vector>

#include "judge/model/submission.hpp"
#include "judge/service/app.hpp"
#include "judge/store/admin_actions.hpp"

namespace gavel::service {

struct Oversight {
    struct Queued {
        Submission submission;
        bool started = false;
        bool rejudge = false;
    };
    struct JudgeError {
        Submission submission;
        Message cause;
    };

    int queue_depth = 0;
    std::vector<Queued> head_of_queue;
    std::vector<JudgeError> judge_errors;  // The latest that no rejudge has mended.
};

[[nodiscard]] Oversight oversee(App& app);
// Newest first.
[[nodiscard]] std::vector<store::AdminAction> recent_admin_actions(App& app);

}  // namespace gavel::service
