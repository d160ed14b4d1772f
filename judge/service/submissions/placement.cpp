#include "judge/service/submissions/placement.hpp"

#include <boost/algorithm/string/join.hpp>

#include <algorithm>
#include <functional>

#include "judge/service/access.hpp"
#include "judge/service/contests/admission.hpp"
#include "judge/service/problems/catalogue.hpp"
#include "judge/service/problems/exercise.hpp"
#include "judge/store/contests/links.hpp"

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

bool takes_work_from(App& app, const Viewer& author, const Contest& work) {
    return work.takes_work(terms_of(app, author, work), author.now);
}

bool has_had_time(App& app, const Viewer& author, const Contest& contest) {
    const auto terms = terms_of(app, author, contest);
    return author.now >= contest.closes(terms) && !contest.awaits_opening(terms);
}

Refusal time_is_not_running(App& app, const Viewer& author, const Contest& contest) {
    return has_had_time(app, author, contest)
               ? refuse(Refusal::Kind::forbidden, "Your time in {0} is over.", contest.title)
               : refuse(Refusal::Kind::forbidden, "Your time in {0} is not running.", contest.title);
}

// The contest runs, and the author may compete in it, but not at this moment.
bool is_outside_own_time(App& app, const Viewer& author, const Contest& contest) {
    return contest.is_outside_own_time(terms_of(app, author, contest), author.now) &&
           may_compete(app, author.user.value(), contest);
}

void check_named_contest(App& app, const Viewer& author, const Problem& problem, const ContestId& named,
                         const Contest* contest) {
    const WorkRights rights = contest != nullptr ? rights_to(app, author, *contest) : WorkRights{};
    if (!rights.existence) {
        throw Refused{no_such_contest(named)};
    }
    // Before the next check, whose answer would tell which problems it has.
    if (!rights.titles) {
        throw Refused{rights.labels ? time_is_not_running(app, author, *contest)
                                    : refuse(Refusal::Kind::forbidden, "The contest {0} has not started.", named)};
    }
    if (!contest->position_of(problem.id)) {
        throw bad_input("The contest {0} has no problem {1}.", named, problem.id);
    }
}

void check_problem_allows(App& app, const Problem& problem, std::string_view language) {
    const auto task = task_of(app, problem.id);
    const config::Language* known = config::find_language(app.languages, language);
    if (known != nullptr && !allows_language(task->definition, known->icpc_code)) {
        throw bad_input("This problem allows only these languages: {0}.", language_names(app, task->definition));
    }
}

bool is_homework_of(const Viewer& author, const Contest& work) {
    return work.is_homework() && author.now >= work.schedule.start && is_in_class(author.user.value(), work);
}

// She must not take a program for handed in that homework has passed over, unless it counts for other work.
void check_homework_allows(App& app, const Viewer& author, std::span<const Contest* const> works, const Contest* chosen,
                           std::string_view language, const Placement& placement) {
    for (const auto* work : works) {
        if (is_homework_of(author, *work) && !work->allows_language(language) && takes_work_from(app, author, *work) &&
            (work == chosen || (!placement.main && placement.live.empty()))) {
            throw bad_input("{0} allows only these languages: {1}.", work->title, boost::join(work->languages, ", "));
        }
    }
}

void add_homework(App& app, const Viewer& author, std::span<const Contest* const> works, const Contest* chosen,
                  std::string_view language, Placement& placement) {
    for (const auto* work : works) {
        if (is_homework_of(author, *work) && work->allows_language(language)) {
            placement.homework.push_back(work->id);
            if (work == chosen || (!placement.main && !work->is_ladder() && takes_work_from(app, author, *work))) {
                placement.main = work->id;
            }
        }
    }
}

// Nobody uses up her own time by accident, or loses her homework to an exam that she has not chosen.
bool enters_by_submitting(const Contest& contest, const Contest* chosen, const Placement& placement, Time now) {
    const bool chose_live = chosen != nullptr && !chosen->is_homework() && chosen->is_under_way(now);
    return &contest == chosen ||
           (!chose_live && !contest.has_own_clocks() && !(contest.kind == contest::Kind::exam && placement.main));
}

// Leaves only the running contests of that sort, if there is one. Returns whether there is.
bool keep_only(Placement& placement, const std::function<bool(const ContestId&)>& is_of_sort) {
    const bool any = std::ranges::any_of(placement.live, is_of_sort);
    if (any) {
        std::erase_if(placement.live, std::not_fn(is_of_sort));
        placement.past.clear();
    }
    return any;
}

}  // namespace

void check_own_time(App& app, const Viewer& author, const ContestId& named) {
    const auto calendar = calendar_of(app);
    const Contest* contest = calendar->find(named);
    if (contest != nullptr && is_outside_own_time(app, author, *contest)) {
        throw Refused{time_is_not_running(app, author, *contest)};
    }
}

bool must_name_work(App& app, const Viewer& author, const ProblemId& problem) {
    const auto calendar = calendar_of(app);
    return author.user && exam_under_way(app, *calendar, author) == nullptr &&
           std::ranges::any_of(calendar->with_problem(problem), [&](const Contest* contest) {
               return is_entrant(app, *author.user, *contest) && is_outside_own_time(app, author, *contest);
           });
}

Problem problem_to_submit_to(App& app, const Viewer& author, const ProblemId& id,
                             const std::optional<ContestId>& named) {
    if (named) {
        check_own_time(app, author, *named);
    }
    auto problem = visible_problem(app, author, id);
    const bool allowed = problem && rights_to(app, author, *problem).submitting;
    const auto calendar = calendar_of(app);
    // What names nothing may be meant for the contest, unless she is sitting another.
    if (!allowed || (!named && exam_under_way(app, *calendar, author) == nullptr)) {
        for (const auto* contest : calendar->with_problem(id)) {
            // One who has had her time knows its problems, so the answer tells her nothing.
            const bool knows_it = problem || has_had_time(app, author, *contest);
            if (knows_it && is_entrant(app, *author.user, *contest)) {
                check_own_time(app, author, contest->id);
            }
        }
    }
    if (!problem) {
        throw Refused{no_such_problem(id)};
    }
    return std::move(*problem);
}

Placement place_submission(App& app, const Viewer& author, const Problem& problem, std::string_view language,
                           const std::optional<ContestId>& named) {
    const auto calendar = calendar_of(app);
    const Contest* chosen = named ? calendar->find(*named) : nullptr;
    if (named) {
        check_named_contest(app, author, problem, *named, chosen);
    }
    check_problem_allows(app, problem, language);
    const User& user = author.user.value();
    const auto works = calendar->with_problem(problem.id);
    Placement placement;
    add_homework(app, author, works, chosen, language, placement);

    std::vector<ContestId> upsolved;
    for (const auto* contest : works) {
        if (contest->is_homework()) {
            continue;
        }
        if (!contest->is_over(author.now) || takes_work_from(app, author, *contest)) {
            const auto takes_part =
                enters_by_submitting(*contest, chosen, placement, author.now) ? may_compete : is_entrant;
            if (takes_part(app, user, *contest) && takes_work_from(app, author, *contest)) {
                placement.live.push_back(contest->id);
            }
        } else if (is_running_virtually(app, author, *contest)) {
            placement.past.push_back(contest->id);
        } else if (is_entrant(app, user, *contest) ||
                   (contest == chosen && rights_to(app, author, *contest).participation)) {
            upsolved.push_back(contest->id);
        }
    }
    placement.for_exam =
        keep_only(placement, [&](const ContestId& id) { return calendar->find(id)->kind == contest::Kind::exam; });
    if (placement.for_exam) {
        placement.homework.clear();
    }
    // A verdict that one contest withholds must not show on the board of another.
    keep_only(placement, [&](const ContestId& id) { return calendar->find(id)->is_blind(author.now); });

    check_homework_allows(app, author, works, chosen, language, placement);
    for (const auto* ids : {&placement.live, &placement.past}) {
        for (const ContestId& id : *ids) {
            if (const Contest* contest = calendar->find(id); !contest->allows_language(language)) {
                throw bad_input("The contest {0} allows only these languages: {1}.", id,
                                boost::join(contest->languages, ", "));
            }
        }
    }
    // A team mate can start a run at any time, which must not show her what is sent for other work.
    const auto is_graded = [&](const ContestId& id) {
        const Contest& homework = *calendar->find(id);
        return !homework.is_ladder() && takes_work_from(app, author, homework);
    };
    if (placement.live.empty()) {
        std::ranges::copy_if(placement.past, std::back_inserter(placement.virtual_runs), [&](const ContestId& id) {
            return id == named || std::ranges::none_of(placement.homework, is_graded);
        });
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
    const auto holding = contests_holding(app, *calendar, submission);
    if (std::ranges::any_of(holding, &Contest::is_scored)) {
        return pipeline::Coverage::partial_score;
    }
    const bool all_or_nothing = !holding.empty() && std::ranges::all_of(holding, &Contest::is_homework);
    return all_or_nothing ? pipeline::Coverage::until_failure : pipeline::Coverage::until_decided;
}

}  // namespace gavel::service
