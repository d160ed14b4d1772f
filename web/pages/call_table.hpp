// A test's calls, each beside what it did.
#pragma once

#include "problems/calls/interface.hpp"
#include "web/core/context.hpp"
#include "web/pages/statement.hpp"

namespace gavel::web {

// For the partial problems/calls. Null if either text is cut, so that the page shows them as they are.
[[nodiscard]] boost::json::value call_table(const Context& ctx, const problems::calls::Interface& interface,
                                            const Excerpt& input, const Excerpt& report);

}  // namespace gavel::web
