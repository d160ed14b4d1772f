// What logging in by password and through the school's provider share.
#pragma once

#include <string>

#include "web/core/route.hpp"

namespace gavel::web {

// The field `next`, if it is a page of this site.
[[nodiscard]] std::string page_after_login(const http::Fields& fields);
// `fields` is the query at first, and the posted form after a refusal.
[[nodiscard]] Response login_form(Context& ctx, const http::Fields& fields, const std::string& error);

}  // namespace gavel::web
