#include "judge/service/problems/editorial.hpp"

#include <algorithm>

#include "judge/model/permissions.hpp"
#include "judge/service/contests/admission.hpp"
#include "judge/service/contests/calendar.hpp"
#include "judge/service/problems/catalogue.hpp"
#include "judge/service/problems/ownership.hpp"

namespace gavel::service {
namespace {

bool has_passed_deadline(App& app, const Viewer& viewer, const ProblemId& problem) {
    const auto calendar = calendar_of(app);
    const auto contests = calendar->with_problem(problem);
    const auto was_in = [&](const contest::Contest* contest) { return is_entrant(app, *viewer.user, *contest); };
    // Another class's homework is no concern of theirs.
    const auto is_over = [&](const contest::Contest* contest) {
        return viewer.now >= std::max(contest->closes(), contest->closes(terms_of(app, viewer, *contest))) ||
               (contest->is_homework() && !was_in(contest));
    };
    return viewer.user && std::ranges::all_of(contests, is_over) && std::ranges::any_of(contests, was_in);
}

}  // namespace

OrRefusal<> check_editorial_open(App& app, const Viewer& viewer, const Problem& problem) {
    if (may_edit_problem(app, viewer, problem.id)) {
        return {};
    }
    if (is_contested(app, viewer, problem.id)) {
        return refuse(Refusal::Kind::forbidden, "The editorial opens after the deadline.");
    }
    if (progress_on(app, viewer, problem.id) != Progress::solved && !has_passed_deadline(app, viewer, problem.id)) {
        return refuse(Refusal::Kind::forbidden, "The editorial opens when you have solved the problem.");
    }
    return {};
}

}  // namespace gavel::service
