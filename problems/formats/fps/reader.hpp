// FPS, the XML format of HUSTOJ, which holds many problems in a file.
#pragma once

#include <optional>

#include "problems/entry.hpp"
#include "problems/package.hpp"

namespace gavel::problems::fps {

[[nodiscard]] bool recognise(const Entry& file);

// Each item is accepted or refused on its own. `folder` is where the file lies, if that is part of the source: FPS
// has no room for the testlib.h that some checkers include.
[[nodiscard]] Reading read(const Entry& file, const std::optional<Entry>& folder);

}  // namespace gavel::problems::fps
