// What a teacher needs when she sets work on a problem that students can solve already.
#pragma once

#include <map>
#include <optional>

#include "judge/model/ids.hpp"
#include "judge/model/user.hpp"
#include "judge/service/app.hpp"

namespace gavel::service {

// How many students have solved each problem: of that class, or else of all that the viewer teaches. Without a class,
// an admin's count takes in everyone who is not an admin.
[[nodiscard]] std::map<ProblemId, int> solvers_among_students(App& app, const Viewer& teacher,
                                                              const std::optional<ClassId>& of = {});

// Call in the transaction that saves the work. The copy has the original's owner, so that making one opens no hidden
// test to anybody.
[[nodiscard]] ProblemId make_hidden_copy(App& app, const Viewer& teacher, const ProblemId& original);

}  // namespace gavel::service
