#include "judge/service/judging/rejudging.hpp"

#include <limits>

#include "judge/service/classes/archiving.hpp"
#include "judge/service/contests/admission.hpp"
#include "judge/service/judging/judging.hpp"
#include "judge/service/problems/catalogue.hpp"
#include "judge/service/submissions/submissions.hpp"
#include "judge/store/admin_actions.hpp"
#include "judge/store/contests/links.hpp"
#include "judge/store/rejudges.hpp"
#include "judge/store/submissions.hpp"
#include "support/file_lock.hpp"
#include "support/parallel.hpp"

namespace gavel::service {
namespace {

constexpr int listed_rejudges = 50;
constexpr std::chrono::milliseconds rejudge_poll_period{50};

std::string describe_scope(const RejudgeScope& scope) {
    if (scope.submission) {
        return fmt::format("submission {}", number(*scope.submission));
    }
    if (scope.problem && scope.contest) {
        return fmt::format("problem {} in contest {}", *scope.problem, *scope.contest);
    }
    return scope.problem ? "problem " + *scope.problem : "contest " + scope.contest.value();
}

// `scope` is as describe_scope() writes it. No id holds a space.
bool may_rejudge(App& app, const Viewer& viewer, std::string_view scope) {
    constexpr std::string_view mark = "contest ";
    const auto calendar = calendar_of(app);
    const auto at = scope.rfind(mark);
    const auto* contest = at == std::string_view::npos ? nullptr : calendar->find(scope.substr(at + mark.size()));
    return may(viewer, Action::administer) || (contest != nullptr && may(viewer, Action::run_contests, *contest));
}

// Whether it has earned a grade in an archived class, and counts for nothing else.
bool counts_only_in_archive(App& app, const Calendar& calendar, const Submission& submission) {
    const auto is_archived = [&](const contest::Contest* work) {
        return work != nullptr && work->archived && submission.submitted_at < *work->archived;
    };
    if (std::ranges::none_of(calendar.with_problem(submission.problem), is_archived)) {
        return false;
    }
    const auto holders = store::contests_of(app.db(), submission.id);
    return !holders.empty() &&
           std::ranges::all_of(holders, [&](const ContestId& id) { return is_archived(calendar.find(id)); });
}

std::vector<Submission> submissions_in(App& app, const Viewer& admin, const RejudgeScope& scope) {
    if (scope.submission) {
        if (auto submission = store::find_submission(app.db(), *scope.submission)) {
            return std::vector{std::move(*submission)};
        }
        throw Refused{no_such_submission(number(*scope.submission))};
    }
    if (!scope.problem && !scope.contest) {
        throw bad_input("Choose a problem, a contest or a submission to rejudge.");
    }
    if (scope.problem) {
        std::ignore = find_problem(app, admin, *scope.problem);
    }
    const auto calendar = calendar_of(app);
    if (scope.contest) {
        const auto* work = calendar->find(*scope.contest);
        if (work == nullptr) {
            throw Refused{no_such_contest(*scope.contest)};
        }
        require_not_archived(*work);
    }
    auto submissions = store::find_submissions(app.db(), {.problem = scope.problem, .contest = scope.contest},
                                               std::numeric_limits<int>::max());
    std::erase_if(submissions, [&](const Submission& each) { return counts_only_in_archive(app, *calendar, each); });
    std::ranges::reverse(submissions);
    return submissions;
}

// Nothing is claimed, so a command that is interrupted leaves the rest in the queue for a server.
void judge_rejudge_here(App& app, RejudgeId id, const std::function<void()>& on_judged) {
    auto judgings = store::unfinished_judgings(app.db(), id);
    for_each_index(judgings.size(), app.settings.slots, [&](std::size_t i) {
        judgings[i].started_at.reset();
        judge_locally(app, *app.slots.borrow(), judgings[i], {});
        on_judged();
    });
}

std::optional<Refusal> why_outdated(App& app, const Rejudge& rejudge) {
    if (rejudge.state != RejudgeState::preview) {
        return std::nullopt;
    }
    if (const auto problem = store::changed_since(app.db(), rejudge.id)) {
        return refuse(Refusal::Kind::conflict,
                      "This preview is out of date: the problem {0} has changed since. Discard it, and make a new one.",
                      *problem);
    }
    if (const auto submission = store::judged_since(app.db(), rejudge.id)) {
        return refuse(
            Refusal::Kind::conflict,
            "This preview is out of date: submission {0} has been judged again since. Discard it, and make a new one.",
            number(*submission));
    }
    return std::nullopt;
}

}  // namespace

AllowedScope allowed_scope(App& app, const Viewer& viewer, const RejudgeScope& scope) {
    if (!may(viewer, Action::administer) && !(scope.contest && may_rejudge(app, viewer, describe_scope(scope)))) {
        throw Refused{refuse(Refusal::Kind::forbidden, "Name one of your own contests or homework to rejudge.")};
    }
    return AllowedScope{scope};
}

RejudgeId start_rejudge(App& app, const Viewer& admin, const AllowedScope& scope, bool preview) {
    store::Transaction transaction{app.db()};
    const auto submissions = submissions_in(app, admin, scope);
    const std::string what = describe_scope(scope);
    const RejudgeId id = store::insert_rejudge(app.db(), what, preview ? RejudgeState::preview : RejudgeState::applied,
                                               submissions, admin.now);
    store::record_action(app.db(), admin, fmt::format("rejudge {}{}", what, preview ? " --dry-run" : ""));
    transaction.commit();
    return id;
}

OwnRejudge own_rejudge(App& app, const Viewer& viewer, RejudgeId id) {
    if (auto rejudge = store::find_rejudge(app.db(), id); rejudge && may_rejudge(app, viewer, rejudge->scope)) {
        return OwnRejudge{std::move(*rejudge)};
    }
    throw Refused{refuse(Refusal::Kind::not_found, "There is no rejudge {0}.", number(id))};
}

RejudgeView view_rejudge(App& app, const Viewer& viewer, RejudgeId id) {
    const store::Transaction snapshot{app.db(), store::Transaction::Mode::read};
    const auto rejudge = own_rejudge(app, viewer, id);
    return {rejudge, store::changes_of(app.db(), id), why_outdated(app, rejudge)};
}

std::vector<Rejudge> recent_rejudges(App& app, const Viewer& viewer) {
    auto rejudges = store::recent_rejudges(app.db(), listed_rejudges);
    std::erase_if(rejudges, [&](const Rejudge& rejudge) { return !may_rejudge(app, viewer, rejudge.scope); });
    return rejudges;
}

void decide_rejudge(App& app, const Viewer& admin, const OwnRejudge& checked, bool apply) {
    store::Transaction transaction{app.db()};
    const auto rejudge = store::find_rejudge(app.db(), checked.id);
    if (!rejudge || rejudge->state != RejudgeState::preview) {
        throw Refused{refuse(Refusal::Kind::conflict, "Rejudge {0} is not an open preview.", number(checked.id))};
    }
    if (const auto outdated = apply ? why_outdated(app, *rejudge) : std::nullopt) {
        throw Refused{*outdated};
    }
    apply ? store::apply_rejudge(app.db(), checked.id) : store::discard_rejudge(app.db(), checked.id);
    store::record_action(app.db(), admin, fmt::format("rejudge {}: {}", rejudge->scope, apply ? "apply" : "discard"));
    transaction.commit();
}

void await_rejudge(App& app, RejudgeId id, const std::function<void(const Rejudge&)>& on_progress) {
    std::mutex reporting;
    const auto unfinished = [&] {
        const std::lock_guard lock{reporting};
        const Rejudge rejudge = store::find_rejudge(app.db(), id).value();
        on_progress(rejudge);
        return rejudge.finished < rejudge.total;
    };
    while (unfinished()) {
        if (FileLock::is_held(server_lock_file(app.settings))) {
            std::this_thread::sleep_for(rejudge_poll_period);
        } else {
            // Without this, a host that cannot judge would turn every verdict into a judge error.
            if (const auto fault = sandbox_fault(app.environment)) {
                throw sandbox::Failure{fault->english()};
            }
            judge_rejudge_here(app, id, unfinished);
        }
    }
}

}  // namespace gavel::service
