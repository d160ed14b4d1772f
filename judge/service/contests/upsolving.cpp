#include "judge/service/contests/upsolving.hpp"

#include <algorithm>

#include "judge/service/access.hpp"
#include "judge/service/contests/admission.hpp"
#include "judge/service/contests/directory.hpp"
#include "judge/service/contests/scoreboard.hpp"
#include "judge/store/contests/entrants.hpp"
#include "judge/store/problems.hpp"

namespace gavel::service {
namespace {

// During a virtual run, the final board would tell her which problems are easy.
bool is_over_for(App& app, const Viewer& viewer, const contest::Contest& contest) {
    return contest.is_over(viewer.now) && !is_running_virtually(app, viewer, contest) &&
           rights_to(app, viewer, contest).participation;
}

bool took_part_in(App& app, const Viewer& viewer, const contest::Contest& contest) {
    return store::entrant_status(app.db(), contest.id, viewer.user.value().id) || virtual_run_of(app, viewer, contest);
}

}  // namespace

std::vector<ContestLeft> left_to_upsolve(App& app, const Viewer& viewer, const std::optional<ContestId>& only) {
    const store::Transaction snapshot{app.db(), store::Transaction::Mode::read};
    RightsReader reader{app, viewer};
    std::vector<ContestLeft> all;
    for (auto& contest : list_contests(app, viewer)) {
        if (!(only ? contest.id == only : took_part_in(app, viewer, contest)) || !is_over_for(app, viewer, contest)) {
            continue;
        }
        // Under IOI rules, several submissions may solve a problem between them.
        const auto cells = contest::standings(own_record(app, viewer, contest)).rows.at(0).cells;
        std::vector<ProblemLeft> problems;
        for (std::size_t position = 0; position < contest.problems.size(); ++position) {
            const auto problem = store::find_problem(app.db(), contest.problems[position].id);
            if (problem && !cells[position].solved_at && !cells[position].upsolved && !reader.has_solved(problem->id) &&
                reader.rights_to(*problem).submitting) {
                problems.push_back({position});
            }
        }
        if (!problems.empty()) {
            all.push_back({std::move(contest), std::move(problems)});
        }
    }
    return all;
}

void order_by_solves(App& app, const Viewer& viewer, ContestLeft& left) {
    const auto shown = public_scoreboard(app, viewer, left.contest.id);
    for (auto& [position, solves] : left.problems) {
        // The board may be a moment newer, with other problems.
        const auto column = shown->contest.position_of(left.contest.problems[position].id);
        solves = column ? shown->board.columns.at(*column).solves : 0;
    }
    std::ranges::stable_sort(left.problems, std::greater{}, &ProblemLeft::solves);
}

}  // namespace gavel::service
