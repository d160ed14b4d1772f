#include "judge/service/problems/ownership.hpp"

#include "judge/model/permissions.hpp"
#include "judge/service/accounts/accounts.hpp"
#include "judge/service/admin_action.hpp"
#include "judge/service/problems/catalogue.hpp"
#include "judge/store/problem_owners.hpp"

namespace gavel::service {

bool may_edit_problem(App& app, const Viewer& viewer, const ProblemId& id) {
    return may(viewer, Action::administer) || (may_somewhere(viewer, Action::run_contests) && viewer.user &&
                                               store::owner_of(app.db(), id) == viewer.user->id);
}

EditableProblem editable_problem(App& app, const Viewer& viewer, std::string_view id) {
    auto problem = find_problem(app, viewer, id);
    if (!may_edit_problem(app, viewer, problem.id)) {
        throw Refused{refuse(Refusal::Kind::forbidden, "Only its owner and admins can change this problem.")};
    }
    return EditableProblem{std::move(problem)};
}

void claim_problem(App& app, const Teacher& maker, const ProblemId& id) {
    if (maker.user) {
        store::set_owner(app.db(), id, maker.user->id);
    }
}

void give_problem(App& app, const Admin& admin, const Problem& problem, std::string_view name) {
    as_admin_action(app, admin, fmt::format("problem give {} {}", problem.id, name),
                    [&] { store::set_owner(app.db(), problem.id, find_user(app, name).id); });
}

}  // namespace gavel::service
