// The problems of a contest or a homework, as they are typed: "A=sum, maze:2".
#pragma once

#include <string>

#include "judge/service/contests/editing.hpp"

namespace gavel::service {

// Throws Refused.
void apply_problems(App& app, const Viewer& viewer, contest::Contest& contest, const ContestForm& form);
[[nodiscard]] std::string problems_text(const contest::Contest& contest);

// With its weight.
[[nodiscard]] double max_score_of(App& app, const contest::Problem& problem);
// Names the first problem that takes none of the work's languages, so that nothing can be sent to it.
[[nodiscard]] std::optional<Message> language_clash(App& app, const contest::Contest& work);

}  // namespace gavel::service
