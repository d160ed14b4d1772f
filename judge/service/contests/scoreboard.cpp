#include "judge/service/contests/scoreboard.hpp"

#include <algorithm>
#include <map>
#include <mutex>
#include <tuple>

#include "judge/model/permissions.hpp"
#include "judge/service/admin_action.hpp"
#include "judge/service/contests/admission.hpp"
#include "judge/service/contests/calendar.hpp"
#include "judge/service/contests/directory.hpp"
#include "judge/service/problems/catalogue.hpp"
#include "judge/store/contests/records.hpp"

namespace gavel::service {

// One contest's record and the boards made from it. Its lock makes a crowd wait for one rebuild instead of each
// doing its own.
struct CachedContest {
    std::mutex mutex;
    store::Serial serial{};
    std::shared_ptr<const contest::Record> record;
    std::vector<contest::Duration> moments;  // Of its attempts, in order.

    // What a board depends on beside the record: how many attempts have happened, and the phase.
    using Moment = std::pair<std::ptrdiff_t, contest::Phase>;
    struct Shown {
        Moment moment;
        std::shared_ptr<const Scoreboard> scoreboard;
    };
    Shown true_board;
    Shown public_board;
};

namespace {

// Calls `use` with the contest's cache entry, fresh and locked. Throws Refused unless the viewer may see the contest.
template <typename Use>
auto with_cached(App& app, const Viewer& viewer, std::string_view id, const Use& use) {
    auto& db = app.db();
    const store::Transaction snapshot{db, store::Transaction::Mode::read};
    const auto calendar = calendar_of(app);
    const auto* contest = calendar->find(id);
    if (contest == nullptr || contest->is_homework() || !may_see_contest(app, viewer, *contest)) {
        throw Refused{no_such_contest(id)};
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
        cached->true_board = cached->public_board = {};
    }
    return use(*cached);
}

std::shared_ptr<const contest::Record> record_for(App& app, const Viewer& viewer, std::string_view id) {
    return with_cached(app, viewer, id, [](const CachedContest& cached) { return cached.record; });
}

std::optional<Time> next_change(const CachedContest& cached, const contest::Schedule& clock, Time now) {
    if (now >= clock.end()) {
        return std::nullopt;
    }
    Time next = now < clock.start ? clock.start : now < clock.freeze_time() ? clock.freeze_time() : clock.end();
    if (const auto attempt = std::ranges::upper_bound(cached.moments, now - clock.start);
        attempt != cached.moments.end()) {
        next = std::min(next, clock.start + *attempt);
    }
    return next;
}

std::shared_ptr<const Scoreboard> cached_board(CachedContest& cached, Time now, bool true_board) {
    const auto& contest = cached.record->contest;
    const auto elapsed = now - contest.schedule.start;
    const CachedContest::Moment moment{std::ranges::upper_bound(cached.moments, elapsed) - cached.moments.begin(),
                                       contest.schedule.phase(now)};
    auto& shown = true_board ? cached.true_board : cached.public_board;
    if (!shown.scoreboard || shown.moment != moment) {
        Scoreboard made{.contest = contest, .changes_at = next_change(cached, contest.schedule, now)};
        if (!true_board && now < contest.schedule.start) {
            made.contest.problems.clear();
            made.board = contest::standings({made.contest, cached.record->entrants, {}});
        } else if (!true_board && contest.is_blind(now)) {
            made.board = contest::standings(contest::blinded(*cached.record), {.until = elapsed});
        } else {
            made.board =
                contest::standings(*cached.record, {.until = elapsed, .frozen = !true_board && contest.is_frozen(now)});
        }
        shown = {moment, std::make_shared<const Scoreboard>(std::move(made))};
    }
    return shown.scoreboard;
}

OrRefusal<std::shared_ptr<const Scoreboard>> board_for(App& app, const Viewer& viewer, std::string_view id,
                                                       bool for_staff) {
    return refusing([&] {
        return with_cached(app, viewer, id, [&](CachedContest& cached) {
            return cached_board(cached, viewer.now,
                                for_staff && may(viewer, Action::see_all_work, cached.record->contest));
        });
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

void require_results(App& app, const Viewer& viewer, const contest::Contest& contest) {
    if (may(viewer, Action::see_all_work, contest)) {
        return;
    }
    if (is_running_virtually(app, viewer, contest)) {
        throw Refused{refuse(Refusal::Kind::forbidden, "This opens when your virtual run is over.")};
    }
    if (!is_settled(contest, viewer.now)) {
        throw Refused{
            refuse(Refusal::Kind::forbidden, "This opens when the contest is over and its board is revealed.")};
    }
}

}  // namespace

OrRefusal<std::shared_ptr<const Scoreboard>> scoreboard(App& app, const Viewer& viewer, std::string_view id) {
    return board_for(app, viewer, id, true);
}

OrRefusal<std::shared_ptr<const Scoreboard>> public_scoreboard(App& app, const Viewer& viewer, std::string_view id) {
    return board_for(app, viewer, id, false);
}

OrRefusal<std::shared_ptr<const Scoreboard>> virtual_scoreboard(App& app, const Viewer& viewer, std::string_view id) {
    return refusing([&] {
        std::optional<contest::VirtualRun> run;
        Scoreboard made{.is_virtual = true};
        const auto record = with_cached(app, viewer, id, [&](const CachedContest& cached) {
            const auto& contest = cached.record->contest;
            run = virtual_run_of(app, viewer, contest);
            if (run && run->is_live(viewer.now)) {
                made.changes_at =
                    next_change(cached, {run->start, run->end - run->start, contest.schedule.freeze}, viewer.now);
            }
            return cached.record;
        });
        if (!run) {
            throw Refused{refuse(Refusal::Kind::not_found, "You have no virtual run of this contest.")};
        }
        const auto own = own_record(app, viewer, record->contest);
        made.contest = record->contest;
        made.board = contest::virtual_standings(*record, own.entrants.front(), own.attempts, *run, viewer.now);
        return std::make_shared<const Scoreboard>(std::move(made));
    });
}

OrRefusal<contest::Reveal> reveal_contest(App& app, const Viewer& viewer, std::string_view id) {
    return refusing([&] {
        const auto record = record_for(app, viewer, id);
        require_results(app, viewer, record->contest);
        if (viewer.now < record->contest.schedule.end()) {
            throw Refused{refuse(Refusal::Kind::conflict, "The contest is not over yet.")};
        }
        return contest::plan_reveal(*record);
    });
}

OrRefusal<contest::Review> review_contest(App& app, const Viewer& viewer, std::string_view id) {
    return refusing([&] {
        constexpr int listed = 10;
        const auto record = record_for(app, viewer, id);
        const auto& contest = record->contest;
        require_results(app, viewer, contest);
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
    });
}

OrRefusal<std::shared_ptr<const contest::Record>> contest_record(App& app, std::string_view id) {
    return refusing([&] { return record_for(app, the_judge(), id); });
}

}  // namespace gavel::service
