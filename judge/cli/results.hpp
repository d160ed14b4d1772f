// A judging's result in a terminal.
#pragma once

#include "judge/cli/command.hpp"
#include "judge/model/result.hpp"

namespace gavel::cli {

void print_result(const Result& result);

[[nodiscard]] Exit exit_for(Verdict verdict);

}  // namespace gavel::cli
