// Undoes what editors do to test files, which would fail every program without a word.
#pragma once

#include "problems/draft.hpp"

namespace gavel::problems {

// Points the draft's tests at copies in UTF-8, without byte-order marks and with Unix line ends, and says so in its
// notes. A file with a NUL byte is no text, and stays as it is.
void clean_tests(Draft& draft);

}  // namespace gavel::problems
