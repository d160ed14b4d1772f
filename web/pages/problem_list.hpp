// The list of problems with its filters, which the admin's pages show too.
#pragma once

#include <string_view>

#include "web/core/context.hpp"
#include "web/view/template.hpp"

namespace gavel::web {

// For the partials problems/filters, problems/labels and contests/pager. `path` is the list's own.
[[nodiscard]] Data problem_list_data(Context& ctx, const http::Fields& query, std::string_view path);

[[nodiscard]] http::Response show_problem_list(Context& ctx, const http::Request& request);

// A Page::banner with the first steps, until there is any work.
[[nodiscard]] std::string welcome_for_an_admin(Context& ctx);

}  // namespace gavel::web
