#include "judge/service/contests/time_warnings.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <set>

#include "judge/model/dates.hpp"
#include "judge/service/contests/special_times.hpp"

namespace gavel::service {
namespace {

using Warnings = std::vector<Message>;

std::string warned_time(const contest::Contest& contest, Time time) {
    return dates::format_whole_seconds(time, contest.zone);
}

void warn_of_schedule(Warnings& warnings, const contest::Schedule& before, const contest::Contest& after, Time now) {
    const auto& schedule = after.schedule;
    if (before.start <= now && now < schedule.start) {
        warnings.push_back(say("The contest has begun, and this takes it back to before its start."));
    } else if (before.end() <= now && now < schedule.end()) {
        warnings.push_back(
            say("The contest has ended, and this opens it again until {0}.", warned_time(after, schedule.end())));
    } else if (now < before.end() && schedule.end() <= now) {
        warnings.push_back(say("This ends the contest at {0}.", warned_time(after, schedule.end())));
    }
}

void warn_of_reach(Warnings& warnings, const contest::Record& before, const contest::Contest& after, Time now) {
    const auto more = after.added_own_time - before.contest.added_own_time;
    if (more <= contest::Duration::zero()) {
        return;
    }
    int sitting = 0;
    int finished = 0;
    int waiting = 0;
    for (const auto& entrant : before.entrants) {
        if (!entrant.ghost) {
            ++(before.contest.takes_work(entrant.terms, now) ? sitting
               : now >= before.contest.closes(entrant.terms) ? finished
                                                             : waiting);
        }
    }
    warnings.push_back(
        say("This gives {0} more to those who are sitting it ({1}) and to those who have yet to start ({2}), but not "
            "to those who have finished ({3}).",
            dates::format_whole_seconds(more), sitting, waiting, finished));
}

void warn_of_entrant(Warnings& warnings, const contest::Terms& before, const contest::Record& after,
                     const contest::Entrant& entrant, Time now) {
    const auto& contest = after.contest;
    const auto window = contest.window(entrant.terms);
    const auto has_sent = [&](const auto& is_of_sort) {
        return std::ranges::any_of(after.attempts, [&](const contest::Attempt& attempt) {
            return &after.entrants[attempt.entrant] == &entrant && is_of_sort(attempt);
        });
    };
    const bool has_new_sitting = entrant.terms.sitting_at && entrant.terms.sitting_at != before.sitting_at;
    if (before.sitting_at && !entrant.terms.sitting_at) {
        warnings.push_back(say("This takes back the sitting of {0}.", entrant.name));
    } else if (window.end() <= now && now < contest.closes(before)) {
        warnings.push_back(say("This ends the time of {0}.", entrant.name));
    } else if (window.end() <= now && (has_new_sitting || window.end() > contest.closes(before))) {
        warnings.push_back(
            say("Even so, the time of {0} has been over since {1}.", entrant.name, warned_time(contest, window.end())));
    }
    if (has_new_sitting && has_sent([](const auto& attempt) { return attempt.at < contest::Duration::zero(); })) {
        warnings.push_back(
            say("What {0} sent before this sitting is kept, but counts again only if you take the sitting back.",
                entrant.name));
    }
    if (has_sent([&](const auto& attempt) {
            return after.is_upsolving(attempt) && window.is_live(contest::time_of(attempt, contest));
        })) {
        warnings.push_back(
            say("What {0} has sent since the end does not count, unless you choose to count it.", entrant.name));
    }
}

// Returns whether anyone has a new sitting.
bool warn_of_entrants(Warnings& warnings, const contest::Record& before, const contest::Record& after, Time now) {
    std::map<std::string, contest::Terms> earlier;
    for (const auto& entrant : before.entrants) {
        earlier[entrant.id] = entrant.terms;
    }
    bool has_new_sitting = false;
    for (const auto& entrant : after.entrants) {
        const auto& was = earlier[entrant.id];
        const auto& is = entrant.terms;
        const bool is_cut_short = is.sitting_at && is.due < was.due;
        if (!entrant.ghost && (is.extra_time != was.extra_time || is.sitting_at != was.sitting_at || is_cut_short)) {
            warn_of_entrant(warnings, was, after, entrant, now);
            has_new_sitting = has_new_sitting || (is.sitting_at && is.sitting_at != was.sitting_at);
        }
    }
    return has_new_sitting;
}

// `is_news` is for a change after which the teacher may well expect the results at the common end.
void warn_of_waiting(Warnings& warnings, const contest::Contest& before, const contest::Record& after, bool is_news,
                     Time now) {
    std::set<std::string> names;
    for (const auto& entrant : holding_results(after, now)) {
        names.insert(entrant.name);
    }
    if (names.empty()) {
        return;
    }
    if (before.is_over(now)) {
        warnings.push_back(say("The results have been out since {0}, so students may know the solutions.",
                               warned_time(before, before.last_moment())));
    }
    if (is_news || before.is_over(now)) {
        warnings.push_back(say("The results are withheld from everyone until {0}. They wait for: {1}.",
                               warned_time(after.contest, after.contest.last_moment()),
                               fmt::to_string(fmt::join(names, ", "))));
    }
}

}  // namespace

std::vector<Message> time_warnings(const std::optional<contest::Record>& before, const contest::Record& after,
                                   Time now) {
    Warnings warnings;
    const auto& schedule = after.contest.schedule;
    // A start that is typed as the present minute means now.
    if ((!before || before->contest.schedule.start != schedule.start) &&
        schedule.start + std::chrono::minutes{1} < now) {
        warnings.push_back(say("The start, {0}, is in the past.", warned_time(after.contest, schedule.start)));
    }
    if (before) {
        warn_of_schedule(warnings, before->contest.schedule, after.contest, now);
        warn_of_reach(warnings, *before, after.contest, now);
        const bool has_new_sitting = warn_of_entrants(warnings, *before, after, now);
        const bool ends = now < before->contest.schedule.end() && schedule.end() <= now;
        warn_of_waiting(warnings, before->contest, after, has_new_sitting || ends, now);
    }
    return warnings;
}

}  // namespace gavel::service
