// Saying no: as a page, as JSON, or with the refused form ready to be sent again.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "support/refusal.hpp"
#include "web/core/context.hpp"
#include "web/http/request.hpp"
#include "web/http/response.hpp"
#include "web/http/syntax.hpp"
#include "web/view/template.hpp"

namespace gavel::web {

[[nodiscard]] int status_of(const Refusal& refusal);
// Gives a response, such as the form again with its message, the refusal's status and Retry-After.
[[nodiscard]] http::Response refused(http::Response response, const Refusal& refusal);

// What `act` answers. If it is refused, the form comes back instead: `again` makes its page with the translated reason.
[[nodiscard]] http::Response act_on_form(const Context& ctx,
                                         const std::function<http::Response(const std::string& error)>& again,
                                         const std::function<http::Response()>& act);

// The router answers with its page for a missing address.
[[noreturn]] void throw_not_found();

// The route's {name} as an id or another number. Anything else is a missing address.
template <typename Id>
[[nodiscard]] Id id_param(const http::Request& request, std::string_view name) {
    const auto number = parse_number<std::int64_t>(request.param(name));
    if (!number || *number < 0) {
        throw_not_found();
    }
    return static_cast<Id>(*number);
}

[[nodiscard]] http::Response error_page(Context& ctx, int status, const std::string& message);

// A form that was posted and not acted on.
struct KeptForm {
    std::string action;
    http::Fields fields;
    std::vector<std::string> file_fields;  // A browser cannot be made to choose a file, so these are asked again.

    [[nodiscard]] static KeptForm of(const http::Request& request);
    // The form that a login request carries along, if it does.
    [[nodiscard]] static std::optional<KeptForm> carried_by(const http::Request& login);
};

enum class NextStep { try_again, log_in, confirm };

// Offers to send the form again. Never use it for a request from another origin: that would finish the forgery.
// `changes` are a stale form's.
[[nodiscard]] http::Response resend_page(Context& ctx, const KeptForm& form, NextStep step, const std::string& message,
                                         const List& changes = {});

}  // namespace gavel::web
