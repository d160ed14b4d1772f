// Unpacks a zip archive as a stream.
#pragma once

#include "problems/entry.hpp"

namespace gavel::problems {

// Returns a folder in the workspace, named after the archive. Throws Refused for an archive that is damaged, passes
// a limit, or has a path or link that leaves it.
[[nodiscard]] Entry unzip(const Entry& archive);

}  // namespace gavel::problems
