// Full packages from Codeforces Polygon.
#pragma once

#include "problems/entry.hpp"
#include "problems/package.hpp"

namespace gavel::problems::polygon {

[[nodiscard]] bool recognise(const Entry& folder);
[[nodiscard]] Package read(const Entry& folder);

}  // namespace gavel::problems::polygon
