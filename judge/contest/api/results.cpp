// How a contest stands: its state, its scoreboard and its awards.
#include <boost/json/array.hpp>

#include <algorithm>

#include "judge/contest/api/collections.hpp"
#include "judge/contest/api/values.hpp"
#include "judge/contest/standings.hpp"
#include "judge/model/dates.hpp"
#include "support/json_line.hpp"

namespace gavel::contest::api {
namespace {

std::int64_t minute_of(Duration at) {
    return std::chrono::floor<std::chrono::minutes>(at).count();
}

Board board_of(const View& view) {
    return standings(*view.record, {.until = view.now - view.contest().schedule.start,
                                    .frozen = view.is_frozen(),
                                    .shows_all_sent = view.contest().is_over(view.now),
                                    .shows_upsolving = false});
}

boost::json::object cell_object(const Cell& cell, const std::string& problem, Rules rules) {
    boost::json::object object{{"problem_id", problem}, {"num_judged", cell.tries}, {"num_pending", cell.pending}};
    if (rules == Rules::icpc) {
        object["solved"] = cell.solved_at.has_value();
        if (cell.solved_at) {
            object["time"] = minute_of(*cell.solved_at);
        }
    } else {
        object["score"] = json_number(cell.score);
        if (cell.score > 0) {
            object["time"] = minute_of(cell.scored_at);
        }
    }
    return object;
}

// Time breaks no tie under IOI rules.
boost::json::object total_object(const Total& total, Rules rules) {
    if (rules != Rules::icpc) {
        return {{"score", json_number(total.score)}};
    }
    boost::json::object object{{"num_solved", total.solved}, {"total_time", total.penalty.count()}};
    if (total.solved > 0) {
        object["time"] = total.last_solve.count();
    }
    return object;
}

boost::json::object award_object(const std::string& id, const std::string& citation,
                                 const std::vector<std::string>& team_ids) {
    return {{"id", id}, {"citation", citation}, {"team_ids", boost::json::array(team_ids.begin(), team_ids.end())}};
}

}  // namespace

// When a board was thawed or its last verdict came is not on record, so those are dated just after the end.
boost::json::object state_object(const View& view) {
    const Contest& contest = view.contest();
    const Schedule& schedule = contest.schedule;
    const auto time_if = [](bool happened, Time time) {
        return happened ? boost::json::value(dates::format_iso(time)) : boost::json::value{};
    };
    const bool frozen = schedule.freeze > Duration::zero() && view.now >= schedule.freeze_time();
    const Time end = contest.last_moment();
    const bool thawed = frozen && !contest.is_frozen(view.now) && !view.client.is_resolver;
    return {{"started", time_if(view.now >= schedule.start, schedule.start)},
            {"frozen", time_if(frozen, schedule.freeze_time())},
            {"ended", time_if(view.now >= end, end)},
            {"thawed", time_if(thawed, end + Duration{1})},
            {"finalized", time_if(view.is_final(), end + Duration{1})},
            {"end_of_updates", time_if(view.has_ended_updates(), end + Duration{2})}};
}

boost::json::object scoreboard_object(const View& view) {
    const Rules rules = view.contest().rules;
    boost::json::array rows;
    for (const Row& row : board_of(view).rows) {
        if (!row.rank) {
            continue;
        }
        boost::json::array cells;
        for (std::size_t i = 0; i < view.visible_problems(); ++i) {
            cells.push_back(cell_object(row.cells[i], view.problem_id(i), rules));
        }
        boost::json::object object{
            {"rank", *row.rank}, {"team_id", view.team_id(row.entrant)}, {"score", total_object(row.total, rules)}};
        object["problems"] = std::move(cells);
        rows.push_back(std::move(object));
    }
    boost::json::object board{{"time", dates::format_iso(view.now)},
                              {"contest_time", reltime(view.now - view.contest().schedule.start)},
                              {"state", state_object(view)}};
    board["rows"] = std::move(rows);
    return board;
}

Collection awards(const View& view) {
    if (!view.is_final()) {
        return {};
    }
    std::vector<boost::json::object> listed;
    std::vector<std::string> winners;
    for (const Row& row : board_of(view).rows) {
        if (row.rank == 1 && row.total.score > 0) {
            winners.push_back(view.team_id(row.entrant));
        }
        for (std::size_t i = 0; i < row.cells.size(); ++i) {
            if (row.cells[i].first) {
                listed.push_back(award_object("first-to-solve-" + view.problem_id(i),
                                              "First to solve problem " + view.contest().problems[i].label,
                                              {view.team_id(row.entrant)}));
            }
        }
    }
    listed.push_back(award_object("winner", "Winner", winners));
    return collection_of(std::move(listed));
}

}  // namespace gavel::contest::api
