#include "judge/service/problems/public_problems.hpp"

#include <vector>

#include "judge/model/permissions.hpp"
#include "judge/service/classes/classes.hpp"
#include "judge/service/problems/naming.hpp"
#include "judge/service/problems/revisions/revisions.hpp"
#include "judge/store/admin_actions.hpp"
#include "judge/store/problem_owners.hpp"
#include "judge/store/problems.hpp"
#include "judge/store/submissions.hpp"

namespace gavel::service {

std::map<ProblemId, int> solvers_among_students(App& app, const Viewer& teacher, const std::optional<ClassId>& of) {
    if (!of && may(teacher, Action::administer)) {
        return store::count_solvers(app.db(), std::nullopt);
    }
    std::vector<ClassId> classes;
    for (const Class& each : list_classes(app, teacher)) {
        if (each.id == of.value_or(each.id) && may(teacher, Action::run_contests, each.id)) {
            classes.push_back(each.id);
        }
    }
    return store::count_solvers(app.db(), classes);
}

ProblemId make_hidden_copy(App& app, const Viewer& teacher, const ProblemId& original) {
    ProblemId copy = free_problem_id(app, original);
    store::add_revision(
        app.db(), copy, store::find_state(app.db(), original).value(),
        {.made_at = teacher.now, .author = author_name(teacher), .changes = {say("Copied from {0}", original)}});
    store::set_hidden(app.db(), copy, true);
    if (const auto owner = store::owner_of(app.db(), original)) {
        store::set_owner(app.db(), copy, *owner);
    }
    store::record_action(app.db(), teacher, fmt::format("problem copy {} {}", original, copy));
    return copy;
}

}  // namespace gavel::service
