// Makes the lines of a test fewer and their arguments simpler, knowing nothing of the rules but a yes or a no.
#pragma once

#include <functional>

#include "problems/calls/notation.hpp"
#include "problems/grammar/grammar.hpp"

namespace gavel::problems::calls {

using Lines = std::vector<Line>;

// `attempt` is asked only about what is `allowed`. Returns the last that failed.
[[nodiscard]] Lines shrink_lines(Lines lines, const std::function<bool(const Lines&)>& allowed,
                                 const std::function<Grammar::Trial(const Lines&)>& attempt);

}  // namespace gavel::problems::calls
