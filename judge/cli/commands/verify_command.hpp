// problem verify.
#pragma once

#include "judge/cli/command.hpp"

namespace gavel::cli {

[[nodiscard]] Exit problem_verify(Invocation& call);

}  // namespace gavel::cli
