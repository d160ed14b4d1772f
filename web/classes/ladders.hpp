// What a ladder shows in place of a homework's page and of its grade sheet.
#pragma once

#include "judge/service/classes/grade_sheets.hpp"
#include "web/core/page.hpp"

namespace gavel::web {

// `data` is what the homework's page would have.
[[nodiscard]] http::Response ladder_page(Context& ctx, const contest::Contest& ladder,
                                         const std::optional<contest::Grade>& own, Data data);
[[nodiscard]] http::Response ladder_progress_page(Context& ctx, const service::GradeSheet& sheet);

}  // namespace gavel::web
