// Who a request is from, and whether its route lets them in. Both throw Refused.
#pragma once

#include "web/core/route.hpp"

namespace gavel::web {

void identify_viewer(Context& ctx, const Request& request, Credentials credentials);
// All that can be told without the body.
void check_access(const Context& ctx, const Request& request, const Route& route);

// Whether the route is for programs, which get their errors as JSON.
[[nodiscard]] bool takes_token(Credentials credentials);

}  // namespace gavel::web
