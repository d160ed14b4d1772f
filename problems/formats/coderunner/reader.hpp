// Moodle's XML export of a quiz, for its CodeRunner questions.
#pragma once

#include "problems/formats/table.hpp"

namespace gavel::problems::coderunner {

[[nodiscard]] bool recognise(const Entry& file);

// Each question is accepted or refused on its own.
void read(const Entry& file, const ProblemSink& sink);
[[nodiscard]] std::size_t count(const Entry& file);

}  // namespace gavel::problems::coderunner
