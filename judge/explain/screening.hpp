// Rules out, many at a time, inputs that a program passes, where starting its runtime is most of a run. Nothing
// that comes of it is shown: the inputs that are left get runs of their own.
#pragma once

#include <string>
#include <vector>

#include "judge/explain/task/oracle.hpp"

namespace gavel::explain {

// For each input, whether the program was seen to pass it. The oracle must be able to answer.
[[nodiscard]] std::vector<bool> screen(Oracle& oracle, const Executable& program,
                                       const std::vector<std::string>& inputs);

}  // namespace gavel::explain
