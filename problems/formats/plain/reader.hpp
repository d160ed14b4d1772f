// A plain folder: 1.in with 1.out or 1.ans, a statement, and perhaps a solution and a checker.
#pragma once

#include "problems/entry.hpp"
#include "problems/package.hpp"

namespace gavel::problems::plain {

[[nodiscard]] bool recognise(const Entry& folder);
[[nodiscard]] bool has_statement(const Entry& folder);
[[nodiscard]] Package read(const Entry& folder);

}  // namespace gavel::problems::plain
