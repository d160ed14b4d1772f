#include "judge/service/contests/scoreboard.hpp"

#include <algorithm>
#include <map>
#include <mutex>
#include <tuple>

#include "judge/contest/private_results.hpp"
#include "judge/model/permissions.hpp"
#include "judge/service/access.hpp"
#include "judge/service/admin_action.hpp"
#include "judge/service/contests/admission.hpp"
#include "judge/service/contests/calendar.hpp"
#include "judge/service/contests/directory.hpp"
#include "judge/service/problems/catalogue.hpp"
#include "judge/store/contests/entrants.hpp"
#include "judge/store/contests/records.hpp"
#include "judge/store/contests/team_entries.hpp"
#include "judge/store/users.hpp"

namespace gavel::service {

// One contest's record and the boards made from it. Its lock makes a crowd wait for one rebuild instead of each
// doing its own.
struct CachedContest {
    std::mutex mutex;
    store::Serial serial{};
    std::shared_ptr<const contest::Record> record;
    std::vector<contest::Duration> moments;  // Of its attempts, in order.

    std::optional<store::EntrantClasses> classes;  // Read when a name first depends on them.

    // What results depend on beside the record: how many attempts have happened, the phase, and other work.
    struct Moment {
        std::ptrdiff_t attempts = 0;
        contest::Phase phase{};
        bool over = false;
        std::vector<std::optional<Time>> blind;

        friend bool operator==(const Moment&, const Moment&) = default;
    };
    // Viewers who agree in these share a board: the rights to labels and to titles, and the classes whose members' real
    // names they know, unless they know all.
    using Audience = std::tuple<bool, bool, std::optional<std::vector<ClassId>>>;
    struct Results {
        Moment moment;
        contest::Board board;
        std::map<Audience, std::shared_ptr<const Scoreboard>> shown;
    };
    std::optional<Results> true_results;
    std::optional<Results> public_results;
};

namespace {

// Calls `use` with the contest's cache entry, fresh and locked, and the viewer's rights. Throws Refused unless the
// viewer may see the board.
template <typename Use>
auto with_cached(App& app, const Viewer& viewer, std::string_view id, const Use& use) {
    auto& db = app.db();
    const store::Transaction snapshot{db, store::Transaction::Mode::read};
    const auto calendar = calendar_of(app);
    const auto* contest = calendar->find(id);
    const auto rights = contest == nullptr || contest->is_homework() ? WorkRights{} : rights_to(app, viewer, *contest);
    if (!rights.board) {
        throw Refused{rights.existence ? refuse(Refusal::Kind::unauthenticated, "Log in first.") : no_such_contest(id)};
    }
    const auto serial =
        std::max({store::last_change(db, store::topic::contest(contest->id)),
                  store::last_change(db, store::topic::users), store::last_change(db, store::topic::problems)});
    const auto cached = app.contests.get(contest->id, {}, [] { return std::make_shared<CachedContest>(); });
    const std::lock_guard lock{cached->mutex};
    // A record that is newer than this reader's snapshot serves it too.
    if (!cached->record || cached->serial < serial) {
        cached->record = std::make_shared<const contest::Record>(
            store::load_record(db, *contest, cached->record.get(), cached->serial));
        cached->serial = store::last_change(db);
        cached->moments.clear();
        for (const auto* attempt : contest::in_order(*cached->record)) {
            cached->moments.push_back(attempt->at);
        }
        cached->classes.reset();
        cached->true_results.reset();
        cached->public_results.reset();
    }
    return use(*cached, rights);
}

std::vector<std::optional<Time>> blind_problems(App& app, const contest::Contest& contest, Time now) {
    const auto calendar = calendar_of(app);
    std::vector<std::optional<Time>> blind;
    blind.reserve(contest.problems.size());
    for (const auto& problem : contest.problems) {
        blind.push_back(problem.id.empty() ? std::nullopt
                                           : contest::blind_since(calendar->with_problem(problem.id), now));
    }
    return blind;
}

// Leaves only the user name of each person whom the viewer does not know. A team's name is made for the board, and
// ghosts are teams of a public contest.
void show_known_name(App& app, const Viewer& viewer, CachedContest& cached, contest::Entrant& entrant) {
    if (!cached.classes && viewer.user && !viewer.user->classes.empty()) {
        cached.classes = store::classes_of_entrants(app.db(), cached.record->contest.id);
    }
    const auto keep_if_known = [&](const std::string& user, std::string& name) {
        if (!cached.classes || !cached.classes->contains(user) ||
            !contest::may_know_name(viewer, cached.classes->at(user))) {
            name = user;
            entrant.group.clear();
        }
    };
    for (auto& member : entrant.members) {
        keep_if_known(member.id, member.name);
    }
    if (!entrant.ghost && !entrant.is_team()) {
        keep_if_known(entrant.id, entrant.name);
    }
}

void keep_own_results(contest::Record& record, const Viewer& viewer) {
    const auto is_other = [&](const contest::Entrant& entrant) {
        return !viewer.user || !entrant.includes(viewer.user->name);
    };
    std::erase_if(record.attempts,
                  [&](const contest::Attempt& attempt) { return is_other(record.entrants[attempt.entrant]); });
    std::erase_if(record.entrants, is_other);
    // Nobody is in two rows.
    for (auto& attempt : record.attempts) {
        attempt.entrant = 0;
    }
}

// The columns' totals stay, since they name nobody.
Scoreboard with_own_row(const Scoreboard& whole, const Viewer& viewer) {
    Scoreboard shown{
        .contest = whole.contest, .changes_at = whole.changes_at, .links_submissions = whole.links_submissions};
    shown.board.columns = whole.board.columns;
    shown.board.frozen = whole.board.frozen;
    if (const auto* own = viewer.user ? whole.board.row_of(viewer.user->name) : nullptr) {
        shown.board.rows.push_back(*own);
    }
    return shown;
}

ShownRecord shown_record(App& app, const Viewer& viewer, CachedContest& cached, const WorkRights& rights) {
    if (rights.all_work) {
        return {cached.record, rights};
    }
    auto record =
        contest::public_record(*cached.record, blind_problems(app, cached.record->contest, viewer.now), viewer.now);
    record.contest = contest::as_shown(std::move(record.contest), rights);
    if (contest::keeps_results_private(record.contest)) {
        keep_own_results(record, viewer);
    }
    for (auto& entrant : record.entrants) {
        show_known_name(app, viewer, cached, entrant);
    }
    return {std::make_shared<const contest::Record>(std::move(record)), rights};
}

std::optional<Time> next_change(const CachedContest& cached, const contest::Schedule& clock, Time now) {
    if (now >= clock.end()) {
        const Time last = cached.record->contest.last_moment();
        return now < last ? std::optional{last} : std::nullopt;
    }
    Time next = now < clock.start ? clock.start : now < clock.freeze_time() ? clock.freeze_time() : clock.end();
    if (const auto attempt = std::ranges::upper_bound(cached.moments, now - clock.start);
        attempt != cached.moments.end()) {
        next = std::min(next, clock.start + *attempt);
    }
    return next;
}

CachedContest::Results& results_at(App& app, CachedContest& cached, Time now, bool true_board) {
    const auto& contest = cached.record->contest;
    const auto elapsed = now - contest.schedule.start;
    CachedContest::Moment moment{std::ranges::upper_bound(cached.moments, elapsed) - cached.moments.begin(),
                                 contest.schedule.phase(now), contest.is_over(now)};
    if (!true_board) {
        moment.blind = blind_problems(app, contest, now);
    }
    auto& results = true_board ? cached.true_results : cached.public_results;
    if (!results || results->moment != moment) {
        const contest::Sight sight{.until = elapsed,
                                   .frozen = !true_board && contest.is_frozen(now),
                                   .shows_all_sent = true_board || moment.over};
        // Copying the record costs as much as ranking it, and mostly nothing is withheld.
        const bool withholds =
            !true_board &&
            (contest.is_blind(now) || std::ranges::any_of(moment.blind, [](auto since) { return since.has_value(); }));
        auto board = withholds ? contest::standings(contest::public_record(*cached.record, moment.blind, now), sight)
                               : contest::standings(*cached.record, sight);
        results = {std::move(moment), std::move(board), {}};
    }
    return *results;
}

CachedContest::Audience audience_of(const Viewer& viewer, const WorkRights& rights) {
    std::optional<std::vector<ClassId>> classes;
    if (!rights.all_work) {
        classes.emplace();
        if (viewer.user) {
            std::ranges::transform(viewer.user->classes, std::back_inserter(*classes), &Membership::id);
        }
    }
    return {rights.labels, rights.titles, std::move(classes)};
}

Scoreboard shown_board(App& app, const Viewer& viewer, CachedContest& cached, contest::Board board,
                       const WorkRights& rights) {
    const auto& contest = cached.record->contest;
    Scoreboard shown{.contest = contest::as_shown(contest, rights),
                     .board = std::move(board),
                     .changes_at = next_change(cached, contest.schedule, viewer.now),
                     .links_submissions = rights.all_work || contest.sources_open};
    auto& rows = shown.board.rows;
    for (auto& row : rows) {
        row.cells.resize(shown.contest.problems.size());
        if (!rights.all_work) {
            show_known_name(app, viewer, cached, row.entrant);
        }
    }
    // Tied rows stand in the order of their names, which must be those that are shown.
    std::ranges::sort(rows, [&](const auto& a, const auto& b) { return contest::stands_above(a, b, contest.rules); });
    contest::rank_rows(shown.board, shown.contest);
    return shown;
}

std::shared_ptr<const Scoreboard> board_for(App& app, const Viewer& viewer, std::string_view id, bool for_staff) {
    return with_cached(app, viewer, id, [&](CachedContest& cached, WorkRights rights) {
        if (rights.all_work && !for_staff) {
            // The room gets no more of the problems than an entrant who has yet to open them.
            const auto room =
                contest::rights_to(viewer_for(User{}, viewer.now), {.work = &cached.record->contest, .entrant = true});
            rights.labels = room.labels;
            rights.titles = room.titles;
        }
        auto& results = results_at(app, cached, viewer.now, for_staff && rights.all_work);
        auto& shown = results.shown[audience_of(viewer, rights)];
        if (!shown) {
            shown = std::make_shared<const Scoreboard>(shown_board(app, viewer, cached, results.board, rights));
        }
        const bool only_own = !rights.all_work && contest::keeps_results_private(shown->contest);
        return only_own ? std::make_shared<const Scoreboard>(with_own_row(*shown, viewer)) : shown;
    });
}

// As a submission's page does, since a hidden test's name may give it away. A removed test has no number.
void number_hidden_tests(std::vector<contest::FailedTest>& failed, const Task& task) {
    for (auto& test : failed) {
        const auto found =
            std::ranges::find_if(task.tests, [&](const Test& other) { return other.info.name == test.name; });
        if (found == task.tests.end()) {
            test.name.clear();
        } else if (!found->info.sample) {
            test.name = std::to_string(found - task.tests.begin() + 1);
        }
    }
    std::erase_if(failed, [](const contest::FailedTest& test) { return test.name.empty(); });
}

std::shared_ptr<const contest::Record> reviewed_record(App& app, const Viewer& viewer, std::string_view id) {
    auto [record, rights] = record_for(app, viewer, id);
    if (rights.review) {
        return record;
    }
    if (contest::keeps_results_private(record->contest)) {
        throw Refused{refuse(Refusal::Kind::forbidden, "In an exam, each student sees only their own results.")};
    }
    throw Refused{
        is_running_virtually(app, viewer, record->contest)
            ? refuse(Refusal::Kind::forbidden, "This opens when your virtual run is over.")
            : refuse(Refusal::Kind::forbidden, "This opens when the contest is over and its board is revealed.")};
}

}  // namespace

std::shared_ptr<const Scoreboard> scoreboard(App& app, const Viewer& viewer, std::string_view id) {
    return board_for(app, viewer, id, true);
}

std::shared_ptr<const Scoreboard> public_scoreboard(App& app, const Viewer& viewer, std::string_view id) {
    return board_for(app, viewer, id, false);
}

std::shared_ptr<const Scoreboard> virtual_scoreboard(App& app, const Viewer& viewer, std::string_view id,
                                                     std::size_t earlier) {
    std::optional<contest::VirtualRun> run;
    Scoreboard made{.is_virtual = true};
    const auto record = with_cached(app, viewer, id, [&](CachedContest& cached, const WorkRights& rights) {
        const auto& contest = cached.record->contest;
        made.links_submissions = rights.all_work;
        if (const auto runs = virtual_runs_of(app, viewer, contest); earlier < runs.size()) {
            run = runs[earlier];
        }
        if (run && run->is_live(viewer.now)) {
            made.changes_at =
                next_change(cached, {run->start, run->end - run->start, contest.schedule.freeze}, viewer.now);
        }
        return shown_record(app, viewer, cached, rights).record;
    });
    if (!run) {
        throw Refused{refuse(Refusal::Kind::not_found, "You have no virtual run of this contest.")};
    }
    const auto own = own_record(app, viewer, record->contest);
    auto runner = store::virtual_team_of(app.db(), record->contest.id, viewer.user->id, run->start)
                      .value_or(own.entrants.front());
    for (auto& member : runner.members) {
        const auto user = store::find_user(app.db(), member.id);
        member.name = user && contest::may_know_name(viewer, user->classes) ? member.name : member.id;
    }
    made.contest = record->contest;
    made.board = contest::virtual_standings(*record, runner, own.attempts, *run, viewer.now);
    return std::make_shared<const Scoreboard>(std::move(made));
}

contest::Reveal reveal_contest(App& app, const Viewer& viewer, std::string_view id) {
    const auto record = reviewed_record(app, viewer, id);
    if (!record->contest.is_over(viewer.now)) {
        throw Refused{refuse(Refusal::Kind::conflict, "The contest is not over yet.")};
    }
    return contest::plan_reveal(*record);
}

contest::Review review_contest(App& app, const Viewer& viewer, std::string_view id) {
    constexpr int listed = 10;
    const auto record = reviewed_record(app, viewer, id);
    const auto& contest = record->contest;
    auto review = contest::review(*record, listed);
    for (std::size_t i = 0; i < contest.problems.size(); ++i) {
        const auto& problem = contest.problems[i].id;
        auto& failed = review.problems[i].failed_tests;
        failed = store::failed_tests(app.db(), contest, problem, listed);
        if (!may(viewer, Action::see_hidden_tests) && !failed.empty()) {
            number_hidden_tests(failed, *task_of(app, problem));
        }
    }
    return review;
}

ShownRecord record_for(App& app, const Viewer& viewer, std::string_view id) {
    return with_cached(app, viewer, id, [&](CachedContest& cached, const WorkRights& rights) {
        return shown_record(app, viewer, cached, rights);
    });
}

std::shared_ptr<const contest::Record> contest_record(App& app, std::string_view id) {
    return record_for(app, the_judge(), id).record;
}

}  // namespace gavel::service
