// What a team sends through the ICPC Contest API: submissions, also as DOMjudge's client does, and questions.
#include "judge/contest/api/collections.hpp"
#include "judge/service/contests/api_view.hpp"
#include "judge/service/contests/clarifications.hpp"
#include "judge/service/submissions/placement.hpp"
#include "judge/service/submissions/sent_source.hpp"
#include "judge/service/submissions/submissions.hpp"
#include "support/strings.hpp"
#include "web/api/json_body.hpp"
#include "web/core/errors.hpp"
#include "web/core/page.hpp"
#include "web/routes.hpp"

namespace gavel::web {
namespace {

std::size_t problem_position(const contest::api::View& view, const std::string& name) {
    if (view.visible_problems() == 0) {
        throw Refused{refuse(Refusal::Kind::forbidden, "The contest {0} has not started.", view.contest().id)};
    }
    for (std::size_t position = 0; position < view.visible_problems(); ++position) {
        if (view.problem_id(position) == name) {
            return position;
        }
    }
    if (const auto position = view.contest().position_named(name)) {
        return *position;
    }
    throw bad_input("The contest {0} has no problem {1}.", view.contest().id, name);
}

// A team acts only as itself, and only now.
Data team_request(const Context& ctx, const Request& request, const contest::api::View& view, const char* team_member) {
    Data body = json_body(ctx, request);
    const auto own = view.team_id(view.entrant_of(ctx.user().name));
    for (const std::string_view name : {"id", "time", "contest_time", "to_team_id", team_member}) {
        if (const auto value = optional_member(body, name); value && (name != team_member || value != own)) {
            throw bad_input("\"{0}\" is for the judge to set.", name);
        }
    }
    return body;
}

service::Draft draft_in_form(const Context& ctx, const Request& request) {
    const auto either = [&](const char* name, const char* other) {
        return request.field(request.form.has(name) ? name : other);
    };
    std::vector<SentFile> sent;
    sent.reserve(request.uploads.size());
    for (const http::Upload& upload : request.uploads) {
        sent.push_back({upload.filename, upload.bytes});
    }
    return {.problem = either("problem", "problem_id"),
            .language = either("language", "language_id"),
            .files = service::unpack_sent(ctx.app.settings, sent),
            .entry_point = request.field("entry_point")};
}

service::Draft draft_in_json(const Context& ctx, const Data& body) {
    std::vector<SentFile> sent;
    for (const Data* file : listed_objects(body, "files")) {
        auto zip = from_base64(required_member(*file, "data")).value_or("");
        if (!zip.starts_with("PK")) {
            throw bad_input("The file must be a zip archive, in Base64.");
        }
        sent.push_back({"files.zip", std::move(zip)});
    }
    return {.problem = required_member(body, "problem_id"),
            .language = required_member(body, "language_id"),
            .files = service::unpack_sent(ctx.app.settings, sent),
            .entry_point = optional_member(body, "entry_point").value_or("")};
}

Response created(const Request& request, Data object) {
    auto location = fmt::format("{}/{}", request.path(), std::string_view{object.at("id").as_string()});
    return json_response(std::move(object)).with_status(201).with_header("Location", std::move(location));
}

Response post_submission(Context& ctx, const Request& request) {
    const auto view = service::api_view(ctx.app, ctx.viewer, request.param("id"));
    service::check_own_time(ctx.app, ctx.viewer, view->contest().id);
    const bool is_form = request.form.size() > 0 || !request.uploads.empty();
    auto draft =
        is_form ? draft_in_form(ctx, request) : draft_in_json(ctx, team_request(ctx, request, *view, "team_id"));
    const std::size_t position = problem_position(*view, draft.problem);
    draft.problem = view->contest().problems[position].id;
    draft.contest = view->contest().id;
    draft.once = request.headers.get("idempotency-key");

    const auto id = service::submit(ctx.app, ctx.viewer, draft);
    const auto stored = service::view_submission(ctx.app, ctx.viewer, id).submission;
    const auto entrant = view->entrant_of(ctx.user().name);
    const contest::Attempt attempt{.id = number(id),
                                   .problem = position,
                                   .at = contest::clock_reading(view->contest(), entrant.terms, stored.submitted_at),
                                   .language = stored.language};
    return created(request, contest::api::submission_object(*view, attempt, entrant));
}

Response post_clarification(Context& ctx, const Request& request) {
    const auto view = service::api_view(ctx.app, ctx.viewer, request.param("id"));
    const auto& contest = view->contest();
    const Data body = team_request(ctx, request, *view, "from_team_id");
    const auto problem = optional_member(body, "problem_id");
    const auto id = service::ask_clarification(ctx.app, ctx.viewer, contest.id,
                                               problem ? contest.problems[problem_position(*view, *problem)].id : "",
                                               required_member(body, "text"));
    const auto after = service::api_view(ctx.app, ctx.viewer, contest.id);
    return created(request, contest::api::clarifications(*after).find(std::to_string(number(id))).value());
}

// Where DOMjudge's client tells its user to look.
Response to_submission(Context& /*ctx*/, const Request& request) {
    return http::see_other(fmt::format("/submissions/{}", number(id_param<SubmissionId>(request, "id"))));
}

}  // namespace

Routes contest_posting_routes() {
    return {{"POST", "/api/contests/{id}/submissions", post_submission, Access::user, Credentials::basic},
            {"POST", "/api/contests/{id}/clarifications", post_clarification, Access::user, Credentials::basic},
            {"GET", "/team/submission/{id}", to_submission, Access::anyone, Credentials::none}};
}

}  // namespace gavel::web
