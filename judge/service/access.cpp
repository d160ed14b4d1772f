#include "judge/service/access.hpp"

#include <boost/algorithm/string/join.hpp>

#include <algorithm>

#include "judge/model/permissions.hpp"
#include "judge/service/accounts/accounts.hpp"
#include "judge/service/contests/admission.hpp"
#include "judge/service/contests/calendar.hpp"
#include "judge/service/problems/ownership.hpp"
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

// Source is passed on more easily than an explanation, so any unfinished contest keeps it from everyone.
bool keeps_sources_closed(App& app, const Calendar& calendar, const Viewer& viewer, const ProblemId& problem) {
    return std::ranges::any_of(calendar.with_problem(problem), [&](const Contest* contest) {
        if (contest->is_homework()) {
            return is_in_class(viewer.user.value(), *contest) &&
                   viewer.now < contest->closes(terms_of(app, viewer, *contest));
        }
        return viewer.now < contest->schedule.end() || is_running_virtually(app, viewer, *contest);
    });
}

// The moment of the contest that the viewer has reached: now, or an earlier one during their virtual run.
Time moment_for(App& app, const Viewer& viewer, const Contest& contest) {
    const auto run = virtual_run_of(app, viewer, contest);
    return run && run->is_live(viewer.now) ? contest.schedule.start + (viewer.now - run->start) : viewer.now;
}

SubmissionRights others_rights(App& app, const Calendar& calendar, const Viewer& viewer, const Submission& submission,
                               std::span<const Contest* const> holders) {
    // Homework is between a student and the teachers.
    const bool only_homework = !holders.empty() && std::ranges::all_of(holders, &Contest::is_homework);
    if (only_homework || (!viewer.user && hides_from_visitors(app)) ||
        !may_see_problem(app, viewer, store::find_problem(app.db(), submission.problem).value())) {
        return {};
    }
    bool withheld = false;
    bool shared = false;
    for (const auto* contest : holders) {
        const bool visible = !contest->is_homework() && may_see_contest(app, viewer, *contest) &&
                             may_see_contest_problems(viewer, *contest);
        const Time moment = moment_for(app, viewer, *contest);
        if ((!visible && contest->id == submission.contest) ||
            (moment < viewer.now && moment < submission.submitted_at)) {
            return {};
        }
        const bool frozen = contest->is_frozen(viewer.now) || moment < viewer.now;
        withheld = withheld || contest->is_blind(viewer.now) ||
                   (frozen && contest->schedule.phase(submission.submitted_at) == contest::Phase::frozen);
        shared = shared || (visible && contest->sources_open);
    }
    return {.existence = true,
            .verdict = !withheld,
            .source =
                shared && !withheld && viewer.user && !keeps_sources_closed(app, calendar, viewer, submission.problem)};
}

// A verdict that one contest withholds must not show on the board of another.
void keep_blind_work_apart(Placement& placement, const Calendar& calendar, Time now) {
    const auto is_blind = [&](const ContestId& id) { return calendar.find(id)->is_blind(now); };
    if (std::ranges::any_of(placement.live, is_blind)) {
        std::erase_if(placement.live, std::not_fn(is_blind));
        placement.past.clear();
    }
}

}  // namespace

bool may_see_problem(App& app, const Viewer& viewer, const Problem& problem) {
    if (may(viewer, Action::see_all_problems) || may_edit_problem(app, viewer, problem.id)) {
        return true;
    }
    const auto calendar = calendar_of(app);
    if (const auto* exam = exam_under_way(app, *calendar, viewer)) {
        return exam->position_of(problem.id).has_value();
    }
    const auto contests = calendar->with_problem(problem.id);
    const auto hides = [&](const Contest* contest) {
        return contest->hides_problems && viewer.now < contest->schedule.end();
    };
    if (!problem.hidden && std::ranges::none_of(contests, hides)) {
        return true;
    }
    bool was_opened = false;
    bool is_kept = false;
    for (const auto* contest : contests) {
        const bool visible = may_see_contest(app, viewer, *contest);
        if (may(viewer, Action::see_all_work, *contest) ||
            (visible && contest->takes_work(terms_of(app, viewer, *contest), viewer.now))) {
            return true;
        }
        if (viewer.now >= contest->schedule.end()) {
            was_opened = was_opened || visible;
        } else if (!contest->is_homework()) {
            is_kept = true;
        }
    }
    return was_opened && !is_kept;
}

SubmissionRights rights_to(App& app, const Viewer& viewer, const Submission& submission) {
    const SubmissionRights all{
        .existence = true,
        .verdict = true,
        .source = true,
        .hidden_tests = may(viewer, Action::see_hidden_tests) || may_edit_problem(app, viewer, submission.problem)};
    if (may(viewer, Action::see_all_work)) {
        return all;
    }
    const auto calendar = calendar_of(app);
    const auto holders = contests_holding(app, *calendar, submission);
    const auto any_holder = [&](const auto& test) { return std::ranges::any_of(holders, test); };
    SubmissionRights rights = all;
    if (viewer.is(submission.user)) {
        rights.samples = any_holder(
            [&](const Contest* holder) { return holder->is_blind(viewer.now, terms_of(app, viewer, *holder)); });
        rights.verdict = !rights.samples;
    } else if (!any_holder([&](const Contest* holder) { return may(viewer, Action::see_all_work, *holder); })) {
        rights = others_rights(app, *calendar, viewer, submission, holders);
    }
    if (const auto* exam = rights.source ? exam_under_way(app, *calendar, viewer) : nullptr) {
        rights.source = viewer.is(submission.user) && std::ranges::find(holders, exam) != holders.end();
    }
    return rights;
}

OrRefusal<Placement> place_submission(App& app, const Viewer& author, const Problem& problem, std::string_view language,
                                      const std::optional<ContestId>& named) {
    const auto calendar = calendar_of(app);
    const Contest* chosen = named ? calendar->find(*named) : nullptr;
    if (const auto check = named ? check_named_contest(app, author, problem, *named, chosen) : OrRefusal<>{}; !check) {
        return check.error();
    }
    const User& user = author.user.value();
    const bool chose_live = chosen != nullptr && !chosen->is_homework() && chosen->schedule.is_live(author.now);

    Placement placement;
    std::vector<ContestId> upsolved;
    for (const auto* contest : calendar->with_problem(problem.id)) {
        const bool joins = contest == chosen || !chose_live;
        const bool over = author.now >= contest->schedule.end();
        if (contest->is_homework()) {
            if (author.now >= contest->schedule.start && is_in_class(user, *contest)) {
                placement.homework.push_back(contest->id);
                const bool due = contest->takes_work(terms_of(app, author, *contest), author.now);
                placement.main = contest == chosen || (due && !placement.main) ? contest->id : placement.main;
            }
            continue;
        }
        if (contest->schedule.is_live(author.now) && (joins ? may_compete : is_entrant)(app, user, *contest)) {
            if (!contest->takes_work(terms_of(app, author, *contest), author.now)) {
                return refuse(Refusal::Kind::forbidden, "Your time in {0} is not running.", contest->title);
            }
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

    keep_blind_work_apart(placement, *calendar, author.now);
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
    const auto holding = contests_holding(app, *calendar, submission);
    if (std::ranges::any_of(holding, &Contest::is_scored)) {
        return pipeline::Coverage::partial_score;
    }
    const bool all_or_nothing = !holding.empty() && std::ranges::all_of(holding, &Contest::is_homework);
    return all_or_nothing ? pipeline::Coverage::until_failure : pipeline::Coverage::until_decided;
}

}  // namespace gavel::service
