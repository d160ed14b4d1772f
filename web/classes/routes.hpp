// The routes of each kind of class page, which class_routes() joins.
#pragma once

#include "web/core/route.hpp"

namespace gavel::web {

[[nodiscard]] Routes class_routes();

[[nodiscard]] Routes home_routes();
[[nodiscard]] Routes class_page_routes();
[[nodiscard]] Routes member_routes();
[[nodiscard]] Routes invitation_routes();
[[nodiscard]] Routes homework_routes();
[[nodiscard]] Routes grade_routes();
[[nodiscard]] Routes homework_form_routes();
[[nodiscard]] Routes ladder_routes();
[[nodiscard]] Routes term_routes();
[[nodiscard]] Routes term_end_routes();
[[nodiscard]] Routes platform_routes();
[[nodiscard]] Routes help_routes();
[[nodiscard]] Routes clarification_routes();

}  // namespace gavel::web
