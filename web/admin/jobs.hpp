// Long work that an admin starts and watches, such as an import. It goes on when the browser leaves.
#pragma once

#include <functional>
#include <string>

#include "judge/service/problems/importing.hpp"
#include "web/core/context.hpp"
#include "web/http/response.hpp"

namespace gavel::web {

// Runs on a thread of its own, and returns its result as HTML. It may throw Refused.
using AdminWork = std::function<std::string(Context&, const service::Reporter&)>;

// Redirects to the job's page. `back` is where that page leads afterwards.
[[nodiscard]] http::Response start_admin_job(Context& ctx, std::string title, std::string back, AdminWork work);

}  // namespace gavel::web
