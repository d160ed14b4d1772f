// The files of a plain folder that a student gets: starter code, and data for programs to read.
#pragma once

#include "problems/formats/plain/reader.hpp"

namespace gavel::problems::plain {

// Takes `starter.*`, and all that is in `data_files/`.
void take_starters_and_data(Draft& draft, Rest& rest);
// Takes for data the files that the solution opens by name, unless they make a test.
void take_files_named_by_solution(Draft& draft, Rest& rest);

}  // namespace gavel::problems::plain
