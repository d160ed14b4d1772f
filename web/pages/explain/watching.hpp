// The page on which a student steps through her own program.
#pragma once

#include <string>

#include "judge/model/explanation.hpp"
#include "judge/model/submission.hpp"
#include "web/core/context.hpp"

namespace gavel::web {

// Empty when its run on that input cannot be watched.
[[nodiscard]] std::string watch_address(Context& ctx, const Submission& submission, const Counterexample& example);

}  // namespace gavel::web
