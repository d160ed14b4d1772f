// Classes, homework and grades as pages show them, and the heading and tabs that their pages share.
#pragma once

#include <string>

#include "judge/contest/grades.hpp"
#include "web/core/page.hpp"

namespace gavel::web {

// `rest` begins with a slash.
[[nodiscard]] std::string class_address(const ClassId& id, std::string_view rest = "");
// Of one student's page within a class or a homework.
[[nodiscard]] std::string student_path(std::string_view name);

// Whether pages offer the viewer its forms: she teaches it, and it is not archived.
[[nodiscard]] bool may_change_work(const Context& ctx, const contest::Contest& work);

// A dash for none.
[[nodiscard]] std::string grade_text(std::optional<double> grade);

// "66.67 of 100": a grade or a score never stands bare outside a sheet.
[[nodiscard]] std::string out_of_100(const Context& ctx, double grade);

// Its title, address, class, and deadline for a student on these terms.
[[nodiscard]] Data homework_data(const Context& ctx, const contest::Contest& homework,
                                 const contest::Terms& terms = {});
// The same, with the viewer's `own` progress if they are one of its students.
[[nodiscard]] Data homework_card(Context& ctx, const contest::Contest& homework);
// For the partial classes/mark.
[[nodiscard]] Data mark_data(const contest::Mark& mark);
// For the partial classes/problems. Without a grade, they have no marks.
[[nodiscard]] List homework_problems(Context& ctx, const contest::Contest& homework,
                                     const std::optional<contest::Grade>& grade);

// Both render a template that starts with the partial classes/head. `tab` is what follows the address in the tab to
// mark.
[[nodiscard]] http::Response render_class_page(Context& ctx, const ClassId& id, std::string_view tab, Page page,
                                               Data data);
[[nodiscard]] http::Response render_homework_page(Context& ctx, const contest::Contest& homework, std::string_view tab,
                                                  Page page, Data data);

}  // namespace gavel::web
