// One submission for admins: its earlier judgings, and ignoring or overriding it.
#include "judge/service/submissions/moderation.hpp"

#include "judge/service/submissions/submissions.hpp"
#include "web/admin/page.hpp"
#include "web/admin/routes.hpp"
#include "web/core/form_version.hpp"
#include "web/pages/results.hpp"
#include "web/view/quantities.hpp"

namespace gavel::web {
namespace {

List judging_lines(Context& ctx, SubmissionId id) {
    List lines;
    for (const Judging& judging : service::judging_history(ctx.app, id)) {
        lines.push_back(Data{{"at", time_data(judging.finished_at, ctx.app.settings.time_zone)},
                             {"verdict", verdict_data(ctx, judging.result.verdict)},
                             {"score", score_text(judging.result.score)},
                             {"time", duration_text(judging.result.time)},
                             {"rejudge", judging.rejudge ? number(*judging.rejudge) : 0},
                             {"revision", judging.revision ? number(*judging.revision) : 0},
                             {"current", judging.current}});
    }
    return lines;
}

Submission moderated_submission(Context& ctx, const Request& request) {
    return service::view_submission(ctx.app, ctx.viewer, id_param<SubmissionId>(request, "id")).submission;
}

Facts moderation_facts(const Context& ctx, const Submission& submission) {
    return {{"shown_verdict", ctx.tr("Verdict"), {submission.verdict ? std::string{code_of(*submission.verdict)} : ""}},
            {"shown_reason", ctx.tr("Reason, which the author sees too"), {submission.reason}},
            checkbox_fact("ignored", ctx.tr("Ignored"), submission.ignored)};
}

Response moderation_page(Context& ctx, const Request& request, const std::string& error) {
    const Submission submission = moderated_submission(ctx, request);
    const auto id = submission.id;
    List verdicts;
    for (const std::string_view code : verdict_codes) {
        if (const Verdict verdict = verdict_from(code).value(); verdict != Verdict::judge_error) {
            verdicts.push_back(option_data(code, verdict_name(ctx, verdict), request.field("verdict")));
        }
    }
    ctx.here = fmt::format("/admin/submissions/{}", number(id));
    return render_admin_page(ctx, "", {.name = "admin/submission", .title = ctx.tr("Submission {0}", number(id))},
                             {{"id", number(id)},
                              {"error", error},
                              {"form_version", version_of(moderation_facts(ctx, submission))},
                              {"author", submission.user_display_name},
                              {"problem", submission.problem},
                              {"verdict", verdict_data(ctx, submission)},
                              {"ignored", submission.ignored},
                              {"overridden", submission.overridden},
                              {"reason", submission.reason},
                              {"typed_reason", request.field("reason")},
                              {"verdicts", verdicts},
                              {"judgings", judging_lines(ctx, id)}});
}

Response show_moderation(Context& ctx, const Request& request) {
    return moderation_page(ctx, request, "");
}

void apply_moderation(Context& ctx, const Request& request, SubmissionId id) {
    const std::string& action = request.field("action");
    const std::string_view reason = trimmed(request.field("reason"));
    if (action == "ignore" || action == "count") {
        return service::set_ignored(ctx.app, as_admin(ctx.viewer), id, action == "ignore", reason);
    }
    const auto verdict = verdict_from(request.field("verdict"));
    if (action == "restore" || (action == "override" && verdict)) {
        return service::override_verdict(ctx.app, as_admin(ctx.viewer), id,
                                         action == "override" ? verdict : std::nullopt, reason);
    }
    throw bad_input("Choose a verdict.");
}

Response moderate(Context& ctx, const Request& request) {
    const auto id = id_param<SubmissionId>(request, "id");
    const auto unchanged =
        check_version(ctx, request, [&] { return moderation_facts(ctx, moderated_submission(ctx, request)); });
    const auto again = [&](const std::string& error) { return moderation_page(ctx, request, error); };
    return act_on_form(ctx, again, [&] {
        apply_moderation(ctx, request, id);
        return http::see_other(fmt::format("/admin/submissions/{}", number(id)));
    });
}

}  // namespace

Routes admin_submission_routes() {
    return {{"GET", "/admin/submissions/{id}", show_moderation}, {"POST", "/admin/submissions/{id}", moderate}};
}

}  // namespace gavel::web
