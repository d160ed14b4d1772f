#include "judge/service/problems/comparison_upgrade.hpp"

#include "judge/service/problems/revisions/editing_steps.hpp"
#include "judge/service/problems/revisions/revisions.hpp"
#include "judge/store/comparison_upgrades.hpp"
#include "problems/comparison_flags.hpp"

namespace gavel::service {

void upgrade_comparisons(App& app, const Reporter& report) {
    for (const ProblemId& id : store::comparison_upgrades(app.db())) {
        bool due = false;
        const auto upgrade = [&](ProblemState& next) {
            // Another process may have been quicker, or an admin may have chosen a rule meanwhile.
            const problems::Definition& definition = next.task.definition;
            due =
                store::take_comparison_upgrade(app.db(), id) && !definition.checker && definition.checker_args.empty();
            if (due) {
                set_comparison_flags(next, problems::auto_comparison());
            }
        };
        try {
            const EditableProblem problem = editable_problem(app, the_judge(), id);
            revise_problem(app, the_judge(), problem, fmt::format("problem edit {} --compare auto", id), upgrade);
            if (due) {
                report(say("{0} is now compared line by line. To undo that: gavel problem revert {0}", id));
            }
        } catch (const std::runtime_error& error) {
            report(say("{0} keeps its old comparison for now: {1}", id, error.what()));
        }
    }
}

}  // namespace gavel::service
