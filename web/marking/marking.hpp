// Marks by hand: the list of who is marked, the page that marks one student, and what other pages show of marks.
#pragma once

#include "judge/service/review/marking.hpp"
#include "web/core/route.hpp"
#include "web/view/template.hpp"

namespace gavel::web {

// Of the list or, with her user name, of one student's page.
[[nodiscard]] std::string marking_address(std::string_view homework, std::string_view student = "");

// For the partial marking/parts: what a grade is made of. Null unless a share of it is marked by hand.
[[nodiscard]] boost::json::value grade_parts_data(const contest::Contest& homework, const contest::Grade& grade);
// For the partial marking/state.
[[nodiscard]] Data marking_state_data(const contest::Contest& homework, const contest::Grade& grade,
                                      const service::Marking& marking);
// For the partial marking/progress.
[[nodiscard]] Data marking_progress_data(const contest::Contest& homework, const service::MarkingProgress& progress);
// For the partial marking/commented: a student's submissions to the homework, but for `except`, with their comments.
[[nodiscard]] List commented_work_data(Context& ctx, const contest::Contest& homework, std::string_view student,
                                       std::span<const std::int64_t> except = {});
// For the homework's page: the share and, for a student, her grade's parts and comments. Null without a share.
[[nodiscard]] boost::json::value own_marking_data(Context& ctx, const contest::Contest& homework,
                                                  const std::optional<contest::Grade>& own);

[[nodiscard]] Routes marking_list_routes();
[[nodiscard]] Routes marking_page_routes();

}  // namespace gavel::web
