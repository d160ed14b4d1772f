#include "judge/service/submissions/moderation.hpp"

#include "judge/service/problems/catalogue.hpp"
#include "judge/service/submissions/submissions.hpp"
#include "judge/store/admin_actions.hpp"
#include "judge/store/submissions.hpp"
#include "support/text.hpp"

namespace gavel::service {
namespace {

constexpr std::size_t longest_reason = 500;

Submission submission_to_moderate(App& app, SubmissionId id, bool needs_reason, std::string_view reason) {
    if (needs_reason && (reason.empty() || !is_plain_line(reason, longest_reason))) {
        throw bad_input("Give a reason: one line of at most {0} characters.", longest_reason);
    }
    if (auto submission = store::find_submission(app.db(), id)) {
        return std::move(*submission);
    }
    throw Refused{no_such_submission(number(id))};
}

double full_score(const Task& task) {
    double sum = 0;
    for (const auto& group : task.definition.groups) {
        sum += group.max_score;
    }
    return task.definition.groups.empty() ? 100 : sum;
}

}  // namespace

std::vector<Judging> judging_history(App& app, SubmissionId id) {
    return store::judgings_of(app.db(), id);
}

void set_ignored(App& app, const Admin& admin, SubmissionId id, bool ignored, std::string_view reason) {
    store::Transaction transaction{app.db()};
    submission_to_moderate(app, id, ignored, reason);
    store::set_ignored(app.db(), id, ignored, ignored ? reason : "");
    store::record_action(app.db(), admin,
                         ignored ? fmt::format("submission ignore {}: {}", number(id), reason)
                                 : fmt::format("submission ignore {} --undo", number(id)));
    transaction.commit();
}

void override_verdict(App& app, const Admin& admin, SubmissionId id, std::optional<Verdict> verdict,
                      std::string_view reason) {
    store::Transaction transaction{app.db()};
    const auto submission = submission_to_moderate(app, id, verdict.has_value(), reason);
    if (verdict) {
        const double score = verdict == Verdict::accepted ? full_score(*task_of(app, submission.problem)) : 0;
        store::set_override(app.db(), id, *verdict, score, reason);
        store::record_action(app.db(), admin,
                             fmt::format("submission override {} {}: {}", number(id), code_of(*verdict), reason));
    } else {
        store::clear_override(app.db(), id);
        store::record_action(app.db(), admin, fmt::format("submission override {} --undo", number(id)));
    }
    transaction.commit();
}

}  // namespace gavel::service
