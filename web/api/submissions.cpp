// /api/v1, which openapi.json describes.
#include "judge/service/submissions/submissions.hpp"

#include <boost/describe/enum_to_string.hpp>

#include "judge/service/contests/directory.hpp"
#include "judge/service/explain/explanations.hpp"
#include "judge/service/submissions/result_json.hpp"
#include "judge/service/submissions/sent_source.hpp"
#include "web/api/json_body.hpp"
#include "web/core/errors.hpp"
#include "web/core/page.hpp"
#include "web/routes.hpp"
#include "web/view/embedded.hpp"

namespace gavel::web {
namespace {

// Within a contest, a label names a problem too.
ProblemId problem_named(Context& ctx, const std::optional<ContestId>& contest_id, const std::string& name) {
    if (contest_id) {
        const auto contest = unless_refused([&] { return service::find_contest(ctx.app, ctx.viewer, *contest_id); });
        if (const auto position = contest ? contest->position_named(name) : std::nullopt) {
            return contest->problems[*position].id;
        }
    }
    return name;
}

SourceFiles listed_files(const Context& ctx, const Data& body) {
    if (optional_member(body, "source")) {
        throw bad_input("Give \"source\" or \"files\", not both.");
    }
    std::vector<SentFile> sent;
    for (const Data* file : listed_objects(body, "files")) {
        sent.push_back({required_member(*file, "name"), required_member(*file, "source")});
    }
    return service::unpack_sent(ctx.app.settings, sent);
}

Response create_submission(Context& ctx, const Request& request) {
    const Data body = json_body(ctx, request);
    const auto contest = optional_member(body, "contest");
    const bool has_files = body.contains("files");
    const service::Draft draft{.problem = problem_named(ctx, contest, required_member(body, "problem")),
                               .source = has_files ? "" : required_member(body, "source"),
                               .language = optional_member(body, "language").value_or(""),
                               .file_name = optional_member(body, "file_name").value_or(""),
                               .contest = contest,
                               .once = request.headers.get("idempotency-key"),
                               .files = has_files ? listed_files(ctx, body) : SourceFiles{}};
    const auto id = number(service::submit(ctx.app, ctx.viewer, draft));
    return json_response(Data{{"id", id}})
        .with_status(201)
        .with_header("Location", fmt::format("/api/v1/submissions/{}", id));
}

Response get_submission(Context& ctx, const Request& request) {
    const auto view = service::view_submission(ctx.app, ctx.viewer, id_param<SubmissionId>(request, "id"));
    auto json = service::submission_json(view);
    if (view.submission.status == Status::done) {
        const auto explained = service::view_explanation(ctx.app, ctx.viewer, view);
        json["explanation"] = service::explanation_json(explained.explanation);
        json["explanation_status"] = boost::describe::enum_to_string(explained.status, "");
    }
    return json_response(json);
}

Response describe_api(Context& /*ctx*/, const Request& /*request*/) {
    return http::content("application/json", std::string{embedded_files().at("api/openapi.json")});
}

}  // namespace

Routes submission_api_routes() {
    return {{"GET", "/api/v1/openapi.json", describe_api, Access::anyone, Credentials::none},
            {"POST", "/api/v1/submissions", create_submission, Access::user, Credentials::token},
            {"GET", "/api/v1/submissions/{id}", get_submission, Access::user, Credentials::token}};
}

}  // namespace gavel::web
