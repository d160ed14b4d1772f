// The parts of the Polygon reader. Each takes the package's folder and the root of its problem.xml.
#pragma once

#include <string>
#include <string_view>

#include "problems/draft.hpp"
#include "problems/xml.hpp"

namespace gavel::problems::polygon {

void read_statements(Draft& draft, const Entry& root, const Element& problem);
void read_programs(Draft& draft, const Entry& root, const Element& problem);
// With the limits, groups and examples. The programs must have been read.
void read_tests(Draft& draft, const Entry& root, const Element& problem);

// The text of a page that Polygon rendered: without its title, limits and samples, and needing no style sheet.
[[nodiscard]] std::string statement_body(std::string_view page);

}  // namespace gavel::problems::polygon
