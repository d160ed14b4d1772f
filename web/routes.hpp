// The route table. Each area declares its rows beside its handlers.
#pragma once

#include "web/core/route.hpp"

namespace gavel::web {

[[nodiscard]] Routes all_routes();

[[nodiscard]] Routes site_routes();
[[nodiscard]] Routes login_routes();
[[nodiscard]] Routes sign_in_routes();
[[nodiscard]] Routes account_routes();
[[nodiscard]] Routes draft_routes();
[[nodiscard]] Routes notice_routes();
[[nodiscard]] Routes problem_routes();
[[nodiscard]] Routes problem_list_routes();
[[nodiscard]] Routes problem_file_routes();
[[nodiscard]] Routes submission_routes();
[[nodiscard]] Routes explanation_routes();
[[nodiscard]] Routes watching_routes();
[[nodiscard]] Routes submission_list_routes();
[[nodiscard]] Routes submission_api_routes();
[[nodiscard]] Routes contest_feed_routes();
[[nodiscard]] Routes contest_api_routes();
[[nodiscard]] Routes contest_posting_routes();
[[nodiscard]] Routes monitoring_routes();
[[nodiscard]] Routes worker_routes();

}  // namespace gavel::web
