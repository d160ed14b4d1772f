// What the ICPC Contest API gives, but for the event feed.
#include <boost/json/array.hpp>

#include <algorithm>

#include "judge/contest/api/objects.hpp"
#include "judge/contest/api/values.hpp"
#include "judge/service/contests/api_view.hpp"
#include "judge/service/contests/directory.hpp"
#include "judge/service/submissions/submissions.hpp"
#include "support/json_line.hpp"
#include "web/core/downloads.hpp"
#include "web/core/errors.hpp"
#include "web/core/page.hpp"
#include "web/routes.hpp"

namespace gavel::web {
namespace {

namespace icpc = contest::api;

service::ApiView requested_view(Context& ctx, const Request& request) {
    return service::api_view(ctx.app, ctx.viewer, request.param("id"));
}

service::ApiView view_for_list(Context& ctx, const Request& request) {
    return service::api_view(ctx.app, ctx.viewer, request.param("id"),
                             request.param("type") == "runs" ? service::Runs::read : service::Runs::left_out);
}

const icpc::Endpoint& requested_endpoint(const Request& request) {
    const auto& endpoints = icpc::list_endpoints();
    const auto found = std::ranges::find(endpoints, request.param("type"), &icpc::Endpoint::type);
    if (found == endpoints.end()) {
        throw_not_found();
    }
    return *found;
}

// Makes a JSON array piece by piece, since that of a large contest's submissions is tens of megabytes.
class ListReply {
public:
    ListReply(service::ApiView view, const icpc::Endpoint& endpoint, const http::Fields& query)
        : view_{std::move(view)}, collection_{endpoint.collect(*view_)} {
        for (const std::string_view property : endpoint.properties) {
            if (property.ends_with("_id") && query.has(property)) {
                filters_.add(std::string{property}, query.get(property));
            }
        }
    }

    http::Piece operator()() {
        constexpr std::size_t objects_per_piece = 1000;
        std::string text = index_ == 0 ? "[" : "";
        for (const auto end = std::min(index_ + objects_per_piece, collection_.size); index_ < end; ++index_) {
            if (auto object = collection_.object(index_); passes_filters(object)) {
                text.append(std::exchange(separator_, ",")).append(json_line(std::move(object)));
            }
        }
        return index_ < collection_.size ? http::Piece{std::move(text), http::Piece::Then::more}
                                         : http::Piece{text + "]\n", http::Piece::Then::end};
    }

private:
    // An empty value asks for null.
    [[nodiscard]] bool passes_filters(const Data& object) const {
        return std::ranges::all_of(filters_, [&](const http::Fields::Entry& filter) {
            const auto* value = object.if_contains(filter.first);
            return value != nullptr && value->is_string() ? value->get_string() == filter.second
                                                          : filter.second.empty();
        });
    }

    service::ApiView view_;
    icpc::Collection collection_;
    http::Fields filters_;
    std::size_t index_ = 0;
    std::string_view separator_;
};

Response api_information(Context& /*ctx*/, const Request& /*request*/) {
    return json_response(Data{{"version", icpc::version},
                              {"version_url", fmt::format("https://ccs-specs.icpc.io/{}/contest_api", icpc::version)},
                              {"provider", Data{{"name", "gavel"}, {"version", GAVEL_VERSION}}}});
}

Response api_contests(Context& ctx, const Request& /*request*/) {
    List contests;
    for (const auto& contest : service::list_contests(ctx.app, ctx.viewer)) {
        contests.push_back(icpc::contest_object(contest));
    }
    return json_response(std::move(contests));
}

Response api_contest(Context& ctx, const Request& request) {
    return json_response(icpc::contest_object(service::find_contest(ctx.app, ctx.viewer, request.param("id"))));
}

Response api_access(Context& ctx, const Request& request) {
    return json_response(icpc::access_object(*requested_view(ctx, request)));
}

Response api_account(Context& ctx, const Request& request) {
    auto account = icpc::own_account(*requested_view(ctx, request));
    if (!account) {
        throw_not_found();
    }
    return json_response(std::move(*account));
}

Response api_state(Context& ctx, const Request& request) {
    return json_response(icpc::state_object(*requested_view(ctx, request)));
}

// Every team on the board is in the official group.
Response api_scoreboard(Context& ctx, const Request& request) {
    auto board = icpc::scoreboard_object(*requested_view(ctx, request));
    if (const auto& group = request.query.get("group_id"); group == icpc::unofficial_group) {
        board["rows"].emplace_array();
    } else if (!group.empty() && group != icpc::official_group) {
        throw http::BadRequest{ctx.tr("There is no group {0}.", group)};
    }
    return json_response(std::move(board));
}

Response api_list(Context& ctx, const Request& request) {
    auto response = http::content("application/json", "");
    response.stream =
        http::Stream{.next = ListReply{view_for_list(ctx, request), requested_endpoint(request), request.query}};
    return response;
}

Response api_object(Context& ctx, const Request& request) {
    const auto view = view_for_list(ctx, request);
    auto object = requested_endpoint(request).collect(*view).find(request.param("object"));
    if (!object) {
        throw_not_found();
    }
    return json_response(std::move(*object));
}

Response api_source(Context& ctx, const Request& request) {
    std::ignore = service::find_contest(ctx.app, ctx.viewer, request.param("id"));
    const auto id = id_param<SubmissionId>(request, "submission");
    const Source source = service::submitted_files(ctx.app, ctx.viewer, id);
    const auto problem = service::view_submission(ctx.app, ctx.viewer, id).submission.problem;
    return zip_download(ctx.app, "files.zip",
                        source.files(problem + config::extension_of(ctx.app.languages, source.language)));
}

}  // namespace

Routes contest_api_routes() {
    constexpr auto basic = Credentials::basic;
    return {{"GET", "/api", api_information, Access::anyone, basic},
            {"GET", "/api/contests", api_contests, Access::anyone, basic},
            {"GET", "/api/contests/{id}", api_contest, Access::anyone, basic},
            {"GET", "/api/contests/{id}/access", api_access, Access::anyone, basic},
            {"GET", "/api/contests/{id}/account", api_account, Access::anyone, basic},
            {"GET", "/api/contests/{id}/state", api_state, Access::anyone, basic},
            {"GET", "/api/contests/{id}/scoreboard", api_scoreboard, Access::anyone, basic},
            {"GET", "/api/contests/{id}/{type}", api_list, Access::anyone, basic},
            {"GET", "/api/contests/{id}/{type}/{object}", api_object, Access::anyone, basic},
            {"GET", "/api/contests/{id}/submissions/{submission}/files", api_source, Access::user, basic}};
}

}  // namespace gavel::web
