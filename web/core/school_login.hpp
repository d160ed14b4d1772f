// The button that leads to the school's provider.
#pragma once

#include <boost/json/value.hpp>

#include <string>

#include "web/core/context.hpp"

namespace gavel::web {

// Its `address` and `label`, or null on a site without a provider. `next` is the page to come back to.
[[nodiscard]] boost::json::value school_login_data(const Context& ctx, const std::string& next);

}  // namespace gavel::web
