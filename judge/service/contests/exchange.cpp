#include "judge/service/contests/exchange.hpp"

#include <boost/json/serialize.hpp>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "judge/contest/api/event_feed.hpp"
#include "judge/service/contests/api_view.hpp"
#include "judge/service/contests/settings.hpp"
#include "support/json_line.hpp"

namespace gavel::service {
namespace {

// Only those that the entrant tried.
boost::json::array cells_json(const contest::Row& row, const contest::Contest& contest) {
    boost::json::array cells;
    for (std::size_t i = 0; i < row.cells.size(); ++i) {
        const auto& cell = row.cells[i];
        if (cell == contest::Cell{}) {
            continue;
        }
        boost::json::object item{
            {"label", contest.problems[i].label}, {"tries", cell.tries}, {"pending", cell.pending}};
        if (contest.is_scored()) {
            item["score"] = json_number(cell.score);
        }
        item["solved"] = cell.solved_at.has_value();
        if (cell.solved_at) {
            item["minute"] = std::chrono::floor<std::chrono::minutes>(*cell.solved_at).count();
            item["first"] = cell.first;
        } else {
            item["upsolved"] = cell.upsolved;
        }
        cells.push_back(std::move(item));
    }
    return cells;
}

}  // namespace

boost::json::array members_json(const contest::Entrant& entrant) {
    boost::json::array names;
    for (const auto& member : entrant.members) {
        names.emplace_back(member.id);
    }
    return names;
}

std::string standings_json(const Scoreboard& scoreboard) {
    boost::json::array rows;
    for (const auto& row : scoreboard.board.rows) {
        const auto& entrant = row.entrant;
        boost::json::object item{{"rank", row.rank ? boost::json::value(*row.rank) : nullptr},
                                 {"id", entrant.id},
                                 {"name", entrant.name},
                                 {"solved", row.total.solved},
                                 {"penalty", row.total.penalty.count()},
                                 {"score", json_number(row.total.score)},
                                 {"class", entrant.group},
                                 {"unofficial", entrant.status == contest::EntrantStatus::unofficial},
                                 {"ghost", entrant.ghost},
                                 {"last_solve", row.total.last_solve.count()},
                                 {"upsolved", row.upsolved}};
        item["members"] = members_json(entrant);
        item["problems"] = cells_json(row, scoreboard.contest);
        rows.push_back(std::move(item));
    }
    return json_line(std::move(rows));
}

ExportedFeed export_feed(App& app, const Viewer& admin, std::string_view id) {
    const auto view = resolver_view(app, admin, stored_contest(app, admin, id, Action::see_all_work).id);
    return ExportedFeed{contest::api::whole_feed(view), view->is_final()};
}

}  // namespace gavel::service
