#include "judge/contest/virtual_run.hpp"

namespace gavel::contest {

Board virtual_standings(Record record, const Entrant& runner, std::span<const Attempt> attempts, const VirtualRun& run,
                        Time now) {
    const auto runners = runner.people();
    for (auto& entrant : record.entrants) {
        if (std::ranges::any_of(runners, [&](const Person& person) { return entrant.includes(person.id); })) {
            entrant.status = EntrantStatus::disqualified;
        }
    }
    const auto& contest = record.contest;
    Sight sight{.frozen = contest.is_frozen(now), .own = record.entrants.size()};
    record.entrants.push_back(runner);
    for (auto attempt : attempts) {
        const Time time = time_of(attempt, contest);
        if (run.is_live(time)) {
            attempt.entrant = *sight.own;
            attempt.at = time - run.start;
            record.attempts.push_back(std::move(attempt));
        }
    }
    if (run.is_live(now)) {
        sight.until = now - run.start;
        // A run outlasts a contest that has been shortened since.
        const Phase phase = contest.schedule.phase(contest.schedule.start + sight.until);
        sight.frozen = phase == Phase::frozen || (phase == Phase::ended && sight.frozen);
    }
    return standings(record, sight);
}

}  // namespace gavel::contest
