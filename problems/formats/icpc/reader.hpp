// ICPC problem packages: legacy, the 2023-07 draft and 2025-09, with DOMjudge's additions and gavel.yaml.
#pragma once

#include "problems/entry.hpp"
#include "problems/package.hpp"

namespace gavel::problems::icpc {

[[nodiscard]] bool recognise(const Entry& folder);
[[nodiscard]] Package read(const Entry& folder);

}  // namespace gavel::problems::icpc
