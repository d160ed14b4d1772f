// The statements of a Hydro problem, with their samples, files and editorial.
#pragma once

#include "problems/formats/foreign.hpp"

namespace gavel::problems::hydro {

// `about` is problem.yaml.
void read_statements(Foreign& package, const Setting& about);

}  // namespace gavel::problems::hydro
