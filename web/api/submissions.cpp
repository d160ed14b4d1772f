// /api/v1/submissions.
#include "judge/service/submissions.hpp"

#include <boost/describe/enum_to_string.hpp>
#include <boost/json/parse.hpp>

#include "judge/service/explain/explanations.hpp"
#include "judge/service/result_json.hpp"
#include "judge/service/submitting.hpp"
#include "web/core/errors.hpp"
#include "web/core/page.hpp"
#include "web/routes.hpp"

namespace gavel::web {
namespace {

std::optional<std::string> optional_member(const Data& object, std::string_view name) {
    const auto* value = object.if_contains(name);
    if (value == nullptr || value->is_null()) {
        return std::nullopt;
    }
    if (!value->is_string()) {
        throw service::Refused{service::refuse(service::Refusal::Kind::invalid, "\"{0}\" must be a string.", name)};
    }
    return std::string{value->get_string()};
}

std::string required_member(const Data& object, std::string_view name) {
    auto value = optional_member(object, name);
    if (!value) {
        throw service::Refused{service::refuse(service::Refusal::Kind::invalid, "\"{0}\" is missing.", name)};
    }
    return std::move(*value);
}

Response create_submission(Context& ctx, const Request& request) {
    boost::json::parse_options options;
    options.allow_invalid_utf8 = true;  // A source is bytes.
    boost::json::error_code error;
    const auto body = boost::json::parse(request.body, error, {}, options);
    if (!body.is_object()) {
        return json_response(Data{{"error", ctx.tr("The body must be a JSON object.")}}).with_status(400);
    }
    const auto& object = body.get_object();
    const service::Draft draft{.problem = required_member(object, "problem"),
                               .source = required_member(object, "source"),
                               .language = optional_member(object, "language").value_or(""),
                               .contest = optional_member(object, "contest"),
                               .once = request.headers.get("idempotency-key")};
    const auto id = number(service::submit(ctx.app, ctx.viewer, draft).value());
    return json_response(Data{{"id", id}})
        .with_status(201)
        .with_header("Location", fmt::format("/api/v1/submissions/{}", id));
}

Response get_submission(Context& ctx, const Request& request) {
    const auto view = service::view_submission(ctx.app, ctx.viewer, id_param<SubmissionId>(request, "id")).value();
    auto json = service::submission_json(view);
    if (view.submission.status == Status::done) {
        const auto explained = service::view_explanation(ctx.app, ctx.viewer, view);
        json["explanation"] = service::explanation_json(explained.explanation);
        json["explanation_status"] = boost::describe::enum_to_string(explained.status, "");
    }
    return json_response(json);
}

}  // namespace

Routes submission_api_routes() {
    return {{"POST", "/api/v1/submissions", create_submission, Access::user, Credentials::token},
            {"GET", "/api/v1/submissions/{id}", get_submission, Access::user, Credentials::token}};
}

}  // namespace gavel::web
