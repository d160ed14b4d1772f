// FPS, the XML format of HUSTOJ, which holds many problems in a file.
#pragma once

#include "problems/formats/table.hpp"

namespace gavel::problems::fps {

[[nodiscard]] bool recognise(const Entry& file);

// Each item is accepted or refused on its own.
void read(const Entry& file, const ProblemSink& sink);
[[nodiscard]] std::size_t count(const Entry& file);

}  // namespace gavel::problems::fps
