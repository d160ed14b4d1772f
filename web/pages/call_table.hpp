// A test's calls, each beside what it did.
#pragma once

#include "problems/calls/interface.hpp"
#include "web/core/context.hpp"
#include "web/pages/statement.hpp"

namespace gavel::web {

// What a student's program printed. A driver's report has plain words for the calls that it could not make.
[[nodiscard]] Excerpt shown_output(const Context& ctx, const Task& task, const Excerpt& output);

// For the partial problems/calls. Null if either text is cut, so that the page shows them as they are.
[[nodiscard]] boost::json::value call_table(const Context& ctx, const problems::calls::Interface& interface,
                                            const Excerpt& input, const Excerpt& report);

}  // namespace gavel::web
