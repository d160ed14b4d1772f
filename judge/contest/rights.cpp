#include "judge/contest/rights.hpp"

#include <algorithm>

#include "judge/contest/private_results.hpp"

namespace gavel {

bool may(const Viewer& viewer, Action action, const contest::Contest& contest) {
    return may(viewer, action, contest.is_run_by_admins() ? std::span<const ClassId>{} : contest.classes);
}

}  // namespace gavel

namespace gavel::contest {
namespace {

bool is_staff(const Viewer& viewer, const Contest& work) {
    return may(viewer, Action::see_all_work, work);
}

// An account's own rights count here, so that one who previews the site sees what an entrant would.
bool is_admitted(const Viewer& viewer, const Participation& part) {
    const auto is_member = [&](const ClassId& id) { return viewer.user->role_in(id).has_value(); };
    return viewer.user && (part.entrant || part.work->open || may(*viewer.user, Action::see_all_work) ||
                           std::ranges::any_of(part.work->classes, is_member));
}

// A work limits nothing before its start, so scheduling it tells nobody what is coming.
bool is_under_way(const Participation& part, Time moment) {
    const Contest& work = *part.work;
    return work.is_under_way(moment) ||
           (work.has_started(part.terms, moment) && moment < std::max(work.last_moment(), work.closes(part.terms)));
}

// A ladder never ends, so what waits for the end of work, or lasts until then, takes no notice of it.
bool is_graded_and_under_way(const Participation& part, Time moment) {
    return !part.work->is_ladder() && is_under_way(part, moment);
}

bool is_exam_under_way(const Participation& part, Time now) {
    return part.work->kind == Kind::exam && is_under_way(part, now);
}

// Others may have yet to sit it, and an entrant may look on as a visitor. Extra time alone closes only an exam.
bool keeps_problems_from(const Viewer& viewer, const Participation& part) {
    const Contest& work = *part.work;
    const bool is_outside = work.is_outside_own_time(part.terms, viewer.now);
    if (work.has_sitting_to_come(viewer.now)) {
        return is_outside || !is_admitted(viewer, part);
    }
    return is_outside && (work.has_own_clocks() || work.kind == Kind::exam);
}

// A start that is put in the past takes back no verdict that was given before the work existed.
Time limits_from(const Contest& work) {
    return std::max(work.schedule.start, work.created_at);
}

// Whether what a work withholds from its entrants is withheld from this viewer. It is from everyone who could be an
// entrant under a second name. `trusted` is for staff who read their own class's work.
bool is_bound_by(const Viewer& viewer, const ProblemFacts& problem, const Participation& part, Time moment,
                 bool trusted) {
    if (part.entrant) {
        return true;
    }
    if (is_staff(viewer, *part.work) || problem.owned || trusted) {
        return false;
    }
    const auto needs_problem = [&](const Participation& other) {
        return other.work != part.work && !other.work->open && !other.work->is_ladder() &&
               (is_staff(viewer, *other.work) ? is_under_way(other, moment)
                                              : other.entrant && other.work->takes_work(other.terms, moment));
    };
    return part.work->open || std::ranges::none_of(problem.works, needs_problem);
}

bool may_have_earlier_code(const Viewer& viewer, const ProblemFacts& problem, bool trusted) {
    return problem.exam == nullptr && std::ranges::none_of(problem.works, [&](const Participation& part) {
               return is_exam_under_way(part, viewer.now) && is_bound_by(viewer, problem, part, viewer.now, trusted);
           });
}

bool may_have_help(const Viewer& viewer, const ProblemFacts& problem, bool trusted) {
    return problem.exam == nullptr && std::ranges::none_of(problem.works, [&](const Participation& part) {
               const bool withholds = part.work->kind == Kind::exam || part.work->feedback != Feedback::everything;
               return withholds &&
                      (part.running_virtually ||
                       (is_under_way(part, viewer.now) && is_bound_by(viewer, problem, part, viewer.now, trusted)));
           });
}

// An admin can keep a problem back until the end of a contest.
bool is_published(const ProblemFacts& problem, Time now) {
    return !problem.hidden && std::ranges::none_of(problem.works, [&](const Participation& part) {
        return part.work->hides_problems && !part.work->is_over(now);
    });
}

bool may_read_statement(const Viewer& viewer, const ProblemFacts& problem) {
    const auto opens_it = [&](const Participation& part) {
        const WorkRights rights = rights_to(viewer, part);
        return rights.participation && rights.titles;
    };
    if (problem.exam != nullptr) {
        return std::ranges::count(problem.works, problem.exam, &Participation::work) > 0;
    }
    return is_published(problem, viewer.now) || (problem.hidden && problem.opened_before) ||
           std::ranges::any_of(problem.works, opens_it);
}

// Outside her own time an entrant sends nothing for a problem, unless other work of hers asks for it.
bool has_time_to_submit(const Viewer& viewer, const ProblemFacts& problem) {
    const auto waits = [&](const Participation& part) {
        return part.entrant && part.work->is_outside_own_time(part.terms, viewer.now);
    };
    const auto asks = [&](const Participation& part) {
        return part.entrant && part.work->takes_work(part.terms, viewer.now);
    };
    return std::ranges::none_of(problem.works, waits) || std::ranges::any_of(problem.works, asks);
}

// Another class's homework is no concern of hers.
bool has_passed_deadline(const Viewer& viewer, const ProblemFacts& problem) {
    const auto was_in = [&](const Participation& part) {
        return part.entrant && !part.work->is_ladder() && part.work->has_started(part.terms, viewer.now);
    };
    const auto still_runs = [&](const Participation& part) {
        return is_graded_and_under_way(part, viewer.now) && (part.entrant || !part.work->is_homework());
    };
    return std::ranges::any_of(problem.works, was_in) && std::ranges::none_of(problem.works, still_runs);
}

Rights problem_rights(const Viewer& viewer, const ProblemFacts& problem) {
    Rights rights;
    rights.hidden_tests = problem.owned || may(viewer, Action::see_hidden_tests);
    rights.statement = problem.owned || may(viewer, Action::see_all_problems) || may_read_statement(viewer, problem);
    rights.submitting = rights.statement && viewer.user && has_time_to_submit(viewer, problem);
    rights.help = rights.hidden_tests || may_have_help(viewer, problem, false);
    rights.editorial = rights.statement && rights.help &&
                       (rights.hidden_tests || problem.solved || has_passed_deadline(viewer, problem));
    rights.earlier_code = may(viewer, Action::see_all_work) || may_have_earlier_code(viewer, problem, false);
    rights.tags = rights.statement && (rights.help || is_published(problem, viewer.now));
    rights.visibility = rights.statement && may_somewhere(viewer, Action::run_contests);
    return rights;
}

// Whatever keeps a submission from its author keeps it from her team mates too.
bool is_own(const Viewer& viewer, const SubmissionFacts& submission) {
    return viewer.is(submission.author) || submission.by_team_mate;
}

// The exam in whose time it was sent, or null.
const Participation* exam_of(const SubmissionFacts& submission) {
    const auto found = std::ranges::find_if(submission.holders, [&](const Participation& part) {
        return part.work->kind == Kind::exam && is_under_way(part, submission.sent);
    });
    return found == submission.holders.end() ? nullptr : &*found;
}

// It goes by the moment of sending, so that no later contest takes a grade away.
bool may_have_verdict(const Viewer& viewer, const ProblemFacts& problem, const SubmissionFacts& submission) {
    const auto is_blind = [&](const Participation& part) { return part.work->is_blind(viewer.now, part.terms); };
    const auto blinds_it = [&](const Participation& part) {
        return is_blind(part) && part.work->created_at <= submission.sent && is_under_way(part, submission.sent) &&
               is_bound_by(viewer, problem, part, submission.sent, false);
    };
    return !(is_own(viewer, submission) && std::ranges::any_of(submission.holders, is_blind)) &&
           (exam_of(submission) != nullptr || std::ranges::none_of(problem.works, blinds_it));
}

bool may_read_own_source(const Viewer& viewer, const ProblemFacts& problem, const SubmissionFacts& submission) {
    if (const auto* exam = exam_of(submission); exam != nullptr && is_under_way(*exam, viewer.now)) {
        // What she sent before another sitting is earlier code.
        return exam->work->takes_work(exam->terms, viewer.now) &&
               submission.sent >= exam->terms.sitting_at.value_or(Time{});
    }
    const auto is_earlier = [&](const Participation& part) {
        return is_exam_under_way(part, viewer.now) && submission.sent < limits_from(*part.work) &&
               is_bound_by(viewer, problem, part, viewer.now, false);
    };
    return problem.exam == nullptr && std::ranges::none_of(problem.works, is_earlier);
}

// A teacher can make a colleague her student, which must not give her the solutions to that colleague's problems.
bool teaches_author(const Viewer& viewer, const SubmissionFacts& submission) {
    return !submission.author_owns_problem && std::ranges::any_of(submission.author_classes, [&](const Membership& in) {
        return in.role == Role::student && may(viewer, Action::see_practice, in.id);
    });
}

// Source is passed on more easily than an explanation, so any work under way on the problem closes it to everyone.
bool is_shared_with(const Viewer& viewer, const ProblemFacts& problem, const SubmissionFacts& submission) {
    const auto shares = [&](const Participation& part) {
        const Contest& work = *part.work;
        return work.sources_open && is_admitted(viewer, part) && work.is_over(viewer.now) &&
               !(work.is_frozen(viewer.now) && submission.sent >= work.schedule.freeze_time());
    };
    const auto is_in_play = [&](const Participation& part) {
        return is_graded_and_under_way(part, viewer.now) || part.running_virtually;
    };
    return problem.exam == nullptr && std::ranges::any_of(submission.holders, shares) &&
           std::ranges::none_of(problem.works, is_in_play);
}

void add_submission_rights(Rights& rights, const Viewer& viewer, const ProblemFacts& problem,
                           const SubmissionFacts& submission) {
    const auto is_hers = [&](const Setter& setter) { return may(viewer, Action::see_all_work, setter.classes); };
    const bool own = is_own(viewer, submission);
    const bool admin = may(viewer, Action::see_all_work);
    const bool set_it = std::ranges::any_of(submission.setters,
                                            [&](const Setter& setter) { return setter.in_time && is_hers(setter); });
    const bool oversees =
        std::ranges::any_of(submission.setters, is_hers) ||
        (std::ranges::none_of(submission.setters, &Setter::in_time) && teaches_author(viewer, submission));
    bool help = rights.help;
    if (admin || (!own && !oversees && rights.statement && is_shared_with(viewer, problem, submission))) {
        rights.existence = rights.verdict = rights.source = true;
    } else if (own) {
        rights.existence = true;
        rights.verdict = may_have_verdict(viewer, problem, submission);
        rights.source = may_read_own_source(viewer, problem, submission);
    } else if (oversees) {
        rights.existence = true;
        rights.verdict = set_it || may_have_verdict(viewer, problem, submission);
        rights.source = may_have_earlier_code(viewer, problem, set_it);
        help = help || may_have_help(viewer, problem, set_it);
    }
    rights.samples = rights.existence && !rights.verdict;
    rights.name = rights.existence &&
                  (viewer.is(submission.author) || oversees || may_know_name(viewer, submission.author_classes));
    rights.explanation = rights.verdict && rights.source && help;
    rights.commenting = rights.source && (admin || oversees);
}

}  // namespace

WorkRights rights_to(const Viewer& viewer, const Participation& part) {
    const Contest& work = *part.work;
    if (is_staff(viewer, work)) {
        return {.existence = true,
                .participation = true,
                .board = true,
                .labels = true,
                .titles = true,
                .review = true,
                .all_work = true};
    }
    const bool started = work.has_started(part.terms, viewer.now);
    WorkRights rights;
    // Unlike a contest, homework is not announced before its start.
    rights.participation = is_admitted(viewer, part) && (started || !work.is_homework());
    rights.board = rights.participation || (work.board_published && !part.shut_out);
    rights.existence = rights.board || (work.open && !part.shut_out);
    rights.labels = rights.board && started;
    rights.titles = rights.labels && !keeps_problems_from(viewer, part);
    rights.review = rights.board && work.is_over(viewer.now) && !work.is_frozen(viewer.now) &&
                    !part.running_virtually && !keeps_results_private(work);
    return rights;
}

Rights rights_to(const Viewer& viewer, const ProblemFacts& problem, const SubmissionFacts* submission) {
    Rights rights = problem_rights(viewer, problem);
    if (submission != nullptr) {
        add_submission_rights(rights, viewer, problem, *submission);
    }
    return rights;
}

bool may_know_name(const Viewer& viewer, std::span<const Membership> classes) {
    const auto is_shared = [&](const Membership& in) { return viewer.user->role_in(in.id).has_value(); };
    return may(viewer, Action::see_all_work) || (viewer.user && std::ranges::any_of(classes, is_shared));
}

std::optional<Time> blind_since(std::span<const Contest* const> works, Time now) {
    std::optional<Time> since;
    for (const Contest* work : works) {
        if (work->is_under_way(now) && work->is_blind(now)) {
            since = std::min(std::max(work->first_moment(), work->created_at), since.value_or(Time::max()));
        }
    }
    return since;
}

Record public_record(Record record, std::span<const std::optional<Time>> blind, Time now) {
    const Contest& contest = record.contest;
    if (now < contest.schedule.start) {
        record.attempts.clear();
    }
    const bool all_blind = contest.is_blind(now);
    for (Attempt& attempt : record.attempts) {
        const Entrant& author = record.entrants[attempt.entrant];
        const bool upsolving = record.is_upsolving(attempt);
        const Time sent = time_of(attempt, contest);
        const auto since = attempt.problem < blind.size() ? blind[attempt.problem] : std::nullopt;
        if (all_blind || (since && *since <= sent && !author.ghost && (contest.open || upsolving))) {
            attempt.withhold_result();
        }
    }
    return record;
}

Contest as_shown(Contest contest, const WorkRights& rights) {
    if (!rights.labels) {
        contest.problems.clear();
    } else if (!rights.titles) {
        for (Problem& problem : contest.problems) {
            problem = {
                .label = problem.label, .title = problem.label, .weight = problem.weight, .colour = problem.colour};
        }
    }
    return contest;
}

}  // namespace gavel::contest
