#include "judge/service/access.hpp"

#include <boost/algorithm/string/join.hpp>

#include <algorithm>

#include "judge/model/permissions.hpp"
#include "judge/service/contests/admission.hpp"
#include "judge/service/contests/calendar.hpp"
#include "judge/store/contests/records.hpp"
#include "judge/store/problems.hpp"

namespace gavel::service {
namespace {

using contest::Contest;

std::vector<const Contest*> contests_holding(App& app, const Calendar& calendar, const Submission& submission) {
    std::vector<const Contest*> contests;
    for (const auto& id : store::contests_of(app.db(), submission.id)) {
        if (const auto* contest = calendar.find(id)) {
            contests.push_back(contest);
        }
    }
    return contests;
}

OrRefusal<> check_named_contest(App& app, const Viewer& author, const Problem& problem, const ContestId& named,
                                const Contest* contest) {
    if (contest == nullptr || !may_see_contest(app, author, *contest)) {
        return no_such_contest(named);
    }
    // Before the next check, whose answer would tell which problems it has.
    if (!may_see_contest_problems(author, *contest)) {
        return refuse(Refusal::Kind::forbidden, "The contest {0} has not started.", named);
    }
    if (!contest->position_of(problem.id)) {
        return refuse(Refusal::Kind::invalid, "The contest {0} has no problem {1}.", named, problem.id);
    }
    return {};
}

}  // namespace

bool may_see_problem(App& app, const Viewer& viewer, const Problem& problem) {
    if (may(viewer, Action::see_all_problems) || !problem.hidden) {
        return true;
    }
    bool was_opened = false;
    bool is_kept = false;
    const auto calendar = calendar_of(app);
    for (const auto* contest : calendar->with_problem(problem.id)) {
        if (contest->schedule.is_live(viewer.now) && may_see_contest(app, viewer, *contest)) {
            return true;
        }
        if (viewer.now < contest->schedule.end()) {
            is_kept = true;
        } else {
            was_opened = was_opened || may_see_contest(app, viewer, *contest);
        }
    }
    return was_opened && !is_kept;
}

SubmissionRights rights_to(App& app, const Viewer& viewer, const Submission& submission) {
    if (may(viewer, Action::see_all_work) || viewer.is(submission.user)) {
        return {
            .existence = true, .verdict = true, .source = true, .hidden_tests = may(viewer, Action::see_hidden_tests)};
    }
    if (!may_see_problem(app, viewer, store::find_problem(app.db(), submission.problem).value())) {
        return {};
    }
    const auto calendar = calendar_of(app);
    bool frozen = false;
    bool shared = false;
    for (const auto* contest : contests_holding(app, *calendar, submission)) {
        const bool visible = may_see_contest(app, viewer, *contest) && may_see_contest_problems(viewer, *contest);
        if (!visible && contest->id == submission.contest) {
            return {};
        }
        const auto& schedule = contest->schedule;
        frozen = frozen ||
                 (contest->is_frozen(viewer.now) && schedule.phase(submission.submitted_at) == contest::Phase::frozen);
        shared = shared || (visible && contest->sources_open);
    }
    return {.existence = true,
            .verdict = !frozen,
            .source = shared && !frozen && viewer.user && !is_contested(app, viewer, submission.problem)};
}

OrRefusal<Placement> place_submission(App& app, const Viewer& author, const Problem& problem, std::string_view language,
                                      const std::optional<ContestId>& named) {
    const auto calendar = calendar_of(app);
    const Contest* chosen = named ? calendar->find(*named) : nullptr;
    if (const auto check = named ? check_named_contest(app, author, problem, *named, chosen) : OrRefusal<>{}; !check) {
        return check.error();
    }
    const User& user = author.user.value();
    const bool chose_live = chosen != nullptr && chosen->schedule.is_live(author.now);

    Placement placement;
    std::vector<ContestId> upsolved;
    for (const auto* contest : calendar->with_problem(problem.id)) {
        const bool joins = contest == chosen || !chose_live;
        const bool over = author.now >= contest->schedule.end();
        if (contest->schedule.is_live(author.now) && (joins ? may_compete : is_entrant)(app, user, *contest)) {
            placement.live.push_back(contest->id);
        } else if (over && is_running_virtually(app, author, *contest)) {
            placement.past.push_back(contest->id);
        } else {
            if (over && (contest == chosen || is_entrant(app, user, *contest))) {
                upsolved.push_back(contest->id);
            }
            continue;
        }
        if (!contest->allows_language(language)) {
            return refuse(Refusal::Kind::invalid, "The contest {0} allows only these languages: {1}.", contest->id,
                          boost::join(contest->languages, ", "));
        }
    }

    if (const auto& competing = placement.live.empty() ? placement.past : placement.live; !competing.empty()) {
        placement.main = std::ranges::find(competing, named) == competing.end() ? competing.front() : named;
    } else if (std::ranges::find(upsolved, named) != upsolved.end()) {
        placement.main = named;
    }
    // As upsolving, a live submission would show a verdict that its own contest may have frozen.
    if (placement.live.empty()) {
        placement.past.insert(placement.past.end(), upsolved.begin(), upsolved.end());
    }
    return placement;
}

pipeline::Coverage coverage_for(App& app, const Submission& submission) {
    const auto calendar = calendar_of(app);
    const bool scored = std::ranges::any_of(contests_holding(app, *calendar, submission), [](const Contest* contest) {
        return contest->rules == contest::Rules::ioi;
    });
    return scored ? pipeline::Coverage::partial_score : pipeline::Coverage::until_decided;
}

}  // namespace gavel::service
