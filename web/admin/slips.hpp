// Importing a roster and handing out passwords, for the admin's page of users and a teacher's page of members.
#pragma once

#include <string>
#include <vector>

#include "judge/service/accounts/roster.hpp"
#include "web/core/route.hpp"
#include "web/view/template.hpp"

namespace gavel::web {

// For the partial admin/roster, with what `request` has typed.
[[nodiscard]] Data roster_form_data(const Context& ctx, const Request& request, const std::string& action,
                                    const std::string& error);

// Both answer with the slips to print, and a way `back`.
[[nodiscard]] Response import_posted_roster(Context& ctx, const Request& request, const std::optional<ClassId>& into,
                                            const std::string& back);
[[nodiscard]] Response give_new_password(Context& ctx, std::string_view name, const std::string& back);

[[nodiscard]] Response slips_page(Context& ctx, const std::string& back, const std::string& done,
                                  const std::vector<service::Slip>& slips, const std::string& warning = "");

}  // namespace gavel::web
