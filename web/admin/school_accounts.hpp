// An account's tie to the school's provider, on the admin's page for that account.
#pragma once

#include <boost/json/value.hpp>

#include "web/core/route.hpp"

namespace gavel::web {

// For the partial admin/school_account. Null where there is neither a provider nor a tie.
[[nodiscard]] boost::json::value school_account_data(Context& ctx, const User& user);
[[nodiscard]] Routes admin_school_account_routes();

}  // namespace gavel::web
