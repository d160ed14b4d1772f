// A plain folder: loose tests, a statement, and programs that their names explain.
#pragma once

#include "problems/formats/plain/tests.hpp"

namespace gavel::problems::plain {

[[nodiscard]] bool has_statement(const Entry& folder);
[[nodiscard]] Package read(const Entry& folder);
[[nodiscard]] LooseTests read_tests_alone(const Entry& folder);

// For formats that have no place of their own for these. Each takes its files out of `rest`, whose paths start at
// `folder`. The first also takes the pictures, the editorial and the attachments.
void take_statements(Draft& draft, const Entry& folder, Rest& rest);
void take_solutions(Draft& draft, Rest& rest);

}  // namespace gavel::problems::plain
