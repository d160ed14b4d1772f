// Contest records for tests: written out, or random.
#pragma once

#include <rapidcheck.h>

#include <chrono>
#include <string>
#include <tuple>
#include <vector>

#include "judge/contest/api/event_feed.hpp"
#include "judge/contest/standings.hpp"
#include "support/refusal.hpp"

namespace gavel::contest {

using std::chrono_literals::operator""h;
using std::chrono_literals::operator""min;
using std::chrono_literals::operator""s;
using std::chrono_literals::operator""ms;

inline constexpr Time noon = std::chrono::sys_days{std::chrono::year{2027} / 1 / 9} + 12h;

// Five hours with the last one frozen, problems A to C, and entrants named "a", "b", ...
inline Record record_of(std::size_t entrants, std::vector<Attempt> attempts, Rules rules = Rules::icpc) {
    Record record{.contest = {.id = "c", .title = "C", .schedule = {noon, 5h, 1h}, .rules = rules}};
    for (std::size_t i = 0; i < 3; ++i) {
        record.contest.problems.push_back({.label = default_label(i), .title = "Problem"});
    }
    for (std::size_t i = 0; i < entrants; ++i) {
        const std::string name(1, static_cast<char>('a' + i));
        record.entrants.push_back({.id = name, .name = name});
    }
    for (std::size_t i = 0; i < attempts.size(); ++i) {
        attempts[i].id = static_cast<std::int64_t>(i) + 1;
    }
    record.attempts = std::move(attempts);
    return record;
}

inline Attempt tried(char who, char label, Duration at, std::optional<Verdict> verdict) {
    return {.entrant = static_cast<std::size_t>(who - 'a'),
            .problem = static_cast<std::size_t>(label - 'A'),
            .at = at,
            .verdict = verdict,
            .score = verdict == Verdict::accepted ? 100.0 : 0.0};
}

// On two test groups, worth 40 and 60.
inline Attempt scored(Attempt attempt, double first, double second) {
    attempt.score = first + second;
    attempt.groups =
        std::make_shared<const std::vector<GroupScore>>(std::vector<GroupScore>{{"1", first, 40}, {"2", second, 60}});
    return attempt;
}

inline int below(int limit) {
    return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(0, limit));
}

inline Attempt with_random_verdict(Attempt attempt) {
    const int pick = below(11);
    attempt.verdict = pick == 10 ? std::nullopt : std::optional{static_cast<Verdict>(pick % 8 * (pick < 8 ? 1 : 0))};
    if (attempt.verdict == Verdict::accepted) {
        return scored(attempt, 40, 60);
    }
    const bool runs = !attempt.is_pending() && attempt.verdict != Verdict::compile_error;
    const int passed = runs ? below(3) : 0;
    return scored(attempt, passed == 1 ? 40 : 0, passed == 2 ? 60 : 0);
}

// Few entrants and coarse times, so that ties, the freeze's first moment and upsolving all occur.
inline Record random_record() {
    constexpr int entrants = 5;
    std::vector<Attempt> attempts(below(50));
    for (auto& attempt : attempts) {
        attempt = with_random_verdict(
            tried(static_cast<char>('a' + below(entrants)), static_cast<char>('A' + below(3)), 20min * below(17), {}));
    }
    auto record = record_of(entrants, attempts, below(2) == 0 ? Rules::icpc : Rules::ioi);
    record.entrants.back().status = static_cast<EntrantStatus>(below(3));
    return record;
}

// Everything that a board shows, in a form that compares.
inline auto contents(const Board& board) {
    std::vector<std::tuple<std::string, std::optional<int>, Total, std::vector<Cell>>> rows;
    rows.reserve(board.rows.size());
    for (const auto& row : board.rows) {
        rows.emplace_back(row.entrant.id, row.rank, row.total, row.cells);
    }
    return std::pair{rows, board.columns};
}

inline auto view_of(const Record& record, api::Client client, Time now) {
    return std::make_shared<const api::View>(std::make_shared<const Record>(record), api::Details{}, std::move(client),
                                             now);
}

inline std::string exported(const Record& record, Time now) {
    return api::whole_feed(view_of(record, {.rights = {.labels = true, .all_work = true}, .is_resolver = true}, now));
}

// "1:b 2:a -:c"
inline std::string ranking(const Board& board) {
    std::string text;
    for (const auto& row : board.rows) {
        text += (text.empty() ? "" : " ") + (row.rank ? std::to_string(*row.rank) : "-") + ":" + row.entrant.id;
    }
    return text;
}

template <typename Read>
std::string complaint_of(const Read& read) {
    try {
        std::ignore = read();
    } catch (const Refused& error) {
        return error.what();
    }
    return "no complaint";
}

}  // namespace gavel::contest
