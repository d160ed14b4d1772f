// Shell that makes a checker of another convention end as an ICPC output validator does.
#pragma once

#include <string>

#include "problems/definition.hpp"

namespace gavel::problems::writing {

// Opens a `run` script, which is called with the input, the answer, the feedback folder and perhaps "worth=POINTS".
[[nodiscard]] std::string checking_prologue(const Checker& first);

// Runs `command` as the checker expects, and exits unless the output earns full points.
[[nodiscard]] std::string checking_step(const std::string& command, const Checker& checker);

}  // namespace gavel::problems::writing
