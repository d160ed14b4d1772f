// Unpacks an archive into the workspace.
#pragma once

#include <string>
#include <string_view>

#include "problems/entry.hpp"

namespace gavel::problems {

// "sum" for "sum.zip" or "sum.tar.gz". A name that is no archive's stays whole.
[[nodiscard]] std::string without_archive_ending(std::string_view name);

// Returns a folder in the workspace, named after the archive. Throws Refused for an archive that is damaged, passes
// a limit, or has a path or link that leaves it.
[[nodiscard]] Entry unpack(const Entry& archive);

}  // namespace gavel::problems
