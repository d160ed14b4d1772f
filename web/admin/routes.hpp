// The routes below /admin, but for those of problems, contests and explanations.
#pragma once

#include "web/core/route.hpp"

namespace gavel::web {

[[nodiscard]] Routes admin_overview_routes();
[[nodiscard]] Routes admin_backup_routes();
[[nodiscard]] Routes admin_user_routes();
[[nodiscard]] Routes admin_package_routes();
[[nodiscard]] Routes admin_problem_routes();
[[nodiscard]] Routes admin_test_routes();
[[nodiscard]] Routes admin_explaining_routes();
[[nodiscard]] Routes admin_hardening_routes();
[[nodiscard]] Routes admin_job_routes();
[[nodiscard]] Routes admin_rejudge_routes();
[[nodiscard]] Routes admin_submission_routes();

}  // namespace gavel::web
