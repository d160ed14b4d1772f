// A user's own password, school account and API tokens.
#pragma once

#include <string>

#include "web/core/route.hpp"

namespace gavel::web {

struct AccountOutcome {
    std::string password_error;
    std::string school_error;
    std::string token_error;
    std::string token_label;
    std::string new_token;
};

[[nodiscard]] Response account_page(Context& ctx, const AccountOutcome& outcome);

}  // namespace gavel::web
