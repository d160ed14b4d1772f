// A teacher's own problems: those that she wrote or imported, and those that an admin gave her.
#pragma once

#include <string_view>
#include <utility>

#include "judge/model/problem.hpp"
#include "judge/model/user.hpp"
#include "judge/service/app.hpp"
#include "support/refusal.hpp"

namespace gavel::service {

// With its hidden tests. True for admins, and for its owner while she teaches any class.
[[nodiscard]] bool may_edit_problem(App& app, const Viewer& viewer, const ProblemId& id);

// A problem that has passed that check, so a use case that takes one cannot be reached without it.
class EditableProblem : public Problem {
    explicit EditableProblem(Problem checked) : Problem{std::move(checked)} {}
    friend EditableProblem editable_problem(App& app, const Viewer& viewer, std::string_view id);
};

[[nodiscard]] EditableProblem editable_problem(App& app, const Viewer& viewer, std::string_view id);

// Call in the transaction that has created the problem.
void claim_problem(App& app, const Teacher& maker, const ProblemId& id);
void give_problem(App& app, const Admin& admin, const Problem& problem, std::string_view name);

}  // namespace gavel::service
