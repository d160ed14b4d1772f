// Shows what a control would do to official results before it acts.
#pragma once

#include <functional>

#include "web/core/route.hpp"
#include "web/view/template.hpp"

namespace gavel::web {

// For the partial contests/admin/effect. Null when the change can go ahead: it has no effect to show, the form is
// `confirmed`, or it asks for no `preview`, as a program's does not. The change's refusal is thrown.
[[nodiscard]] boost::json::value previewed_effect(Context& ctx, const Request& request, std::string_view id,
                                                  const std::function<void()>& change);

}  // namespace gavel::web
