// Carries an admin's edits over to the next version of a package.
#pragma once

#include <optional>
#include <vector>

#include "judge/model/revision.hpp"

namespace gavel::service {

struct Merged {
    ProblemState state;
    std::vector<Message> notes;  // Of added tests that gave way or earn nothing.
};

// An edit is whatever sets `present` apart from `earlier`, the package that it was made from. Edits of the definition
// stand. So do those of a test, until the package brings other data under its name. Without an earlier package, only
// the tests count as edits. Of the held tests, those of `next` come back among the judged, to be checked anew.
[[nodiscard]] Merged merge_edits(const std::optional<Task>& earlier, const ProblemState& present, const Task& next);

}  // namespace gavel::service
