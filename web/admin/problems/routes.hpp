// The routes of the admin's problem pages. Each one that names a problem gets it from admin_problem().
#pragma once

#include "web/core/route.hpp"

namespace gavel::web {

[[nodiscard]] Routes admin_import_routes();
[[nodiscard]] Routes admin_package_routes();
[[nodiscard]] Routes admin_problem_routes();
[[nodiscard]] Routes admin_test_routes();
[[nodiscard]] Routes admin_history_routes();

}  // namespace gavel::web
