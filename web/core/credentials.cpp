#include "web/core/credentials.hpp"

#include "judge/model/permissions.hpp"
#include "support/strings.hpp"
#include "web/http/syntax.hpp"

namespace gavel::web {
namespace {

Refusal missing_credentials(Credentials credentials) {
    constexpr auto kind = Refusal::Kind::unauthenticated;
    if (credentials == Credentials::basic) {
        return refuse(kind, "Send a user name and password by Basic authentication.");
    }
    return takes_token(credentials) ? refuse(kind, "Send an API token in the header \"Authorization: Bearer TOKEN\".")
                                    : refuse(kind, "Your session has ended.");
}

}  // namespace

bool takes_token(Credentials credentials) {
    return credentials != Credentials::session && credentials != Credentials::none;
}

void identify_viewer(Context& ctx, const Request& request, Credentials credentials) {
    std::string_view authorization = request.headers.get("authorization");
    const std::string scheme = lower_case(take_until(authorization, " "));
    if (scheme == "basic" && credentials == Credentials::basic) {
        const std::string login = from_base64(authorization).value_or("");
        std::string_view password = login;
        const std::string_view name = take_until(password, ":");
        ctx.use_password(std::string{name}, std::string{password});
        ctx.identify();
    } else if (scheme == "bearer" && takes_token(credentials)) {
        ctx.use_token(std::string{trimmed(authorization)});
        ctx.identify();
        if (!ctx.viewer.user) {
            throw Refused{refuse(Refusal::Kind::unauthenticated, "The API token is not valid.")};
        }
    } else if (credentials == Credentials::session || credentials == Credentials::either) {
        ctx.use_session();
        ctx.identify();
    }
}

void check_access(const Context& ctx, const Request& request, const Route& route) {
    // A browser that has once been given a password for Basic authentication sends it as it does a cookie.
    const bool automatic = route.credentials == Credentials::session ||
                           (route.credentials == Credentials::basic &&
                            !lower_case(request.headers.get("authorization")).starts_with("bearer "));
    if (automatic && !request.only_reads() && is_cross_origin(request, ctx.client)) {
        throw Refused{refuse(Refusal::Kind::forbidden, "This form was sent from another site.")};
    }
    if (route.access != Access::anyone && !ctx.viewer.user) {
        throw Refused{missing_credentials(route.credentials)};
    }
    if (route.access == Access::staff && !may_somewhere(ctx.viewer, Action::see_all_work)) {
        throw Refused{refuse(Refusal::Kind::forbidden, "This is for teachers only.")};
    }
    if (route.access == Access::admin) {
        std::ignore = as_admin(ctx.viewer);
    }
}

}  // namespace gavel::web
