// The routes of each kind of contest page, which contest_routes() joins.
#pragma once

#include "web/core/route.hpp"

namespace gavel::web {

[[nodiscard]] Routes contest_routes();

[[nodiscard]] Routes contest_overview_routes();
[[nodiscard]] Routes scoreboard_routes();
[[nodiscard]] Routes reveal_routes();
[[nodiscard]] Routes review_routes();
[[nodiscard]] Routes team_routes();
[[nodiscard]] Routes upsolving_routes();
[[nodiscard]] Routes contest_form_routes();
[[nodiscard]] Routes contest_import_routes();
[[nodiscard]] Routes contest_management_routes();

}  // namespace gavel::web
