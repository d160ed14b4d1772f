#include "judge/service/problems/deleting.hpp"

#include "judge/model/permissions.hpp"
#include "judge/service/admin_action.hpp"
#include "judge/service/contests/calendar.hpp"
#include "judge/service/problems/revisions/changes.hpp"
#include "judge/store/contents.hpp"
#include "judge/store/long_write.hpp"
#include "judge/store/options.hpp"
#include "judge/store/problem_deletion.hpp"
#include "judge/store/problems.hpp"

namespace gavel::service {
namespace {

std::string deletion_mark(const ProblemId& id) {
    return "deleted_problem/" + id;
}

void check_unused(App& app, const Problem& problem) {
    const ProblemUse use = use_of(app, problem);
    std::vector<std::string> contests;
    std::ranges::transform(use.contests, std::back_inserter(contests), &ProblemUse::InContest::id);
    if (use.any()) {
        throw Refused{refuse(Refusal::Kind::conflict,
                             "The problem {0} is in use, so it is not deleted. Submissions: {1}. Contests: {2}.",
                             problem.id, use.submissions,
                             contests.empty() ? say("none") : as_message(short_list(contests)))};
    }
}

}  // namespace

ProblemUse use_of(App& app, const Problem& problem) {
    const auto [submissions, users] = store::count_submissions(app.db(), problem.id);
    ProblemUse use{.submissions = submissions, .users = users};
    const auto calendar = calendar_of(app);
    for (const auto* contest : calendar->with_problem(problem.id)) {
        use.contests.push_back({contest->id, contest->title});
    }
    return use;
}

void delete_problem(App& app, const Viewer& admin, const EditableProblem& problem, bool force) {
    if (force && !may(admin, Action::administer)) {
        throw Refused{refuse(Refusal::Kind::forbidden, "Only an admin can delete a problem that is in use.")};
    }
    if (force) {
        store::LongWrite write{app.db()};
        write.step();
        store::set_hidden(app.db(), problem.id, true);
        while (store::delete_a_submission(app.db(), problem.id)) {
            write.step();
        }
        write.finish();
    }
    as_admin_action(app, admin, "problem delete " + problem.id + (force ? " --force" : ""), [&] {
        if (!force) {
            check_unused(app, problem);
        }
        // A running contest may have brought more.
        while (store::delete_a_submission(app.db(), problem.id)) {
        }
        store::delete_problem(app.db(), problem.id, admin.now);
        store::set_option(app.db(), deletion_mark(problem.id), "");
    });
    store::delete_unused_contents(app.db(), admin.now);
}

bool was_deleted(App& app, const ProblemId& id) {
    return store::option(app.db(), deletion_mark(id)).has_value();
}

}  // namespace gavel::service
