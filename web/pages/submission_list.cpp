// The filtered, paged list of submissions. Rows that are still being judged fill in by themselves.
#include <map>

#include "judge/service/classes/handing_in.hpp"
#include "judge/service/problems/catalogue.hpp"
#include "judge/service/submissions/submissions.hpp"
#include "web/contests/frame.hpp"
#include "web/core/errors.hpp"
#include "web/core/live.hpp"
#include "web/core/page.hpp"
#include "web/pages/results.hpp"
#include "web/pages/statement.hpp"
#include "web/routes.hpp"
#include "web/view/quantities.hpp"

namespace gavel::web {
namespace {

constexpr int submissions_per_page = 50;

SubmissionFilter filter_from(const http::Fields& query) {
    const auto given = [&](std::string_view name) -> std::optional<std::string> {
        const auto value = trimmed(query.get(name));
        return value.empty() ? std::nullopt : std::optional<std::string>{value};
    };
    SubmissionFilter filter{.user_name = given("user"),
                            .problem = given("problem"),
                            .contest = given("contest"),
                            .language = given("language"),
                            .verdict = verdict_from(query.get("verdict")),
                            .team = given("team")};
    if (const auto before = parse_number<std::int64_t>(query.get("before"))) {
        filter.before = SubmissionId{*before};
    }
    return filter;
}

std::map<ProblemId, std::string> visible_titles(Context& ctx) {
    std::map<ProblemId, std::string> titles;
    for (const auto& listed : service::list_problems(ctx.app, ctx.viewer)) {
        titles.emplace(listed.problem.id, title_of(listed.problem, ctx.locale));
    }
    return titles;
}

List submission_rows(const Context& ctx, const std::vector<Submission>& submissions,
                     const std::map<ProblemId, std::string>& titles, const std::optional<ContestId>& listed) {
    List rows;
    for (const auto& submission : submissions) {
        const bool ran = submission.memory.bytes > 0;
        const bool partial = submission.score > 0 && submission.verdict != Verdict::accepted;
        const auto title = titles.find(submission.problem);
        const auto missed = service::missed_deadlines(ctx.app, ctx.viewer, submission);
        // In a list of one homework's submissions, that one matters; elsewhere, the one that it was sent for.
        const auto deadline = std::ranges::find(missed, listed ? listed : submission.contest,
                                                [](const auto& each) { return std::optional{each.homework.id}; });
        rows.push_back(Data{
            {"id", number(submission.id)},
            {"own", ctx.viewer.is(submission.user)},
            {"author", submission.user_display_name},
            {"author_address", http::with_query("/submissions", {{"user", submission.user_name}})},
            {"problem_title", title != titles.end() ? title->second : submission.problem},
            {"problem_address", title != titles.end() ? problem_address(submission.problem, submission.contest) : ""},
            {"verdict", verdict_data(ctx, submission)},
            {"score", partial ? submission_points(ctx, submission) : ""},
            {"late", deadline != missed.end() && !deadline->closed},
            {"too_late", deadline != missed.end() && deadline->closed},
            {"time", ran ? duration_text(submission.time) : ""},
            {"memory", ran ? size_text(submission.memory) : ""},
            {"language", language_name(ctx, submission.language)},
            {"submitted", time_data(submission.submitted_at, ctx.app.settings.time_zone)}});
    }
    return rows;
}

std::vector<store::Topic> unfinished_among(const std::vector<Submission>& submissions) {
    std::vector<store::Topic> topics;
    for (const auto& submission : submissions) {
        if (submission.status != Status::done) {
            topics.push_back(store::topic::submission(submission.id));
        }
    }
    return topics;
}

Data filter_form(const Context& ctx, const http::Fields& query, const std::map<ProblemId, std::string>& titles) {
    List problems;
    for (const auto& [id, title] : titles) {
        problems.push_back(option_data(id, title, query.get("problem")));
    }
    List verdicts;
    for (const auto code : verdict_codes) {
        verdicts.push_back(option_data(code, verdict_name(ctx, *verdict_from(code)), query.get("verdict")));
    }
    List languages;
    for (const auto& language : ctx.app.languages) {
        languages.push_back(option_data(language.id, language.name, query.get("language")));
    }
    return {{"user", query.get("user")}, {"contest", query.get("contest")},
            {"team", query.get("team")}, {"problems", problems},
            {"verdicts", verdicts},      {"languages", languages}};
}

Response list_submissions(Context& ctx, const Request& request) {
    const auto filter = filter_from(request.query);
    const auto page = service::list_submissions(ctx.app, ctx.viewer, filter, submissions_per_page);
    const auto titles = visible_titles(ctx);
    const auto address = [&](std::string_view path, const http::Fields& changes) {
        auto query = request.query;
        query.remove("before");
        for (const auto& [name, value] : changes) {
            query.set(name, value);
        }
        return http::with_query(path, query);
    };
    std::string live;
    if (!unfinished_among(page.submissions).empty()) {
        // The stream keeps to these rows, so that the list does not move under the reader's pointer.
        live = address("/submission-events", {{"before", std::to_string(number(page.submissions.front().id) + 1)}});
    }
    const auto& own_name = ctx.user().name;
    return render_page(
        ctx,
        {.name = "submissions/list",
         .title = ctx.tr("Submissions"),
         .section = "submissions",
         .live = live,
         .banner = contest_strip(ctx, filter.contest)},
        {{"filter", filter_form(ctx, request.query, titles)},
         {"has_rows", !page.submissions.empty()},
         {"rows", submission_rows(ctx, page.submissions, titles, filter.contest)},
         {"everyone", address("/submissions", {{"user", ""}, {"team", ""}})},
         {"mine", address("/submissions", {{"user", own_name}})},
         {"showing_mine", filter.user_name == own_name},
         {"newest", filter.before ? address("/submissions", {}) : ""},
         {"older", page.next ? address("/submissions", {{"before", std::to_string(number(*page.next))}}) : ""}});
}

Response follow_submission_list(Context& ctx, const Request& request) {
    const auto filter = filter_from(request.query);
    const auto rows_now = [filter](Context& now) {
        return service::list_submissions(now.app, now.viewer, filter, submissions_per_page).submissions;
    };
    const auto render = [rows_now, listed = filter.contest](Context& now) {
        const auto submissions = rows_now(now);
        const Data data{{"rows", submission_rows(now, submissions, visible_titles(now), listed)}};
        return LiveView{.regions = {{"rows", render_fragment(now, "submissions/rows", data)}},
                        .finished = unfinished_among(submissions).empty()};
    };
    return live_page(ctx, unfinished_among(rows_now(ctx)), render, std::chrono::milliseconds{500});
}

}  // namespace

Routes submission_list_routes() {
    return {{"GET", "/submissions", list_submissions, Access::user},
            {"GET", "/submission-events", follow_submission_list, Access::user}};
}

}  // namespace gavel::web
