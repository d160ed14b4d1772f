// The list of problems with its filters, which the admin's pages show too.
#pragma once

#include <string_view>

#include "web/core/context.hpp"
#include "web/view/template.hpp"

namespace gavel::web {

// For the partials problems/filters, problems/labels and contests/pager. `path` is the list's own.
[[nodiscard]] Data problem_list_data(Context& ctx, const http::Fields& query, std::string_view path);

}  // namespace gavel::web
