#include "judge/service/contests/exchange.hpp"

#include <boost/json/serialize.hpp>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "judge/contest/api/event_feed.hpp"
#include "judge/contest/api/feed.hpp"
#include "judge/service/admin_action.hpp"
#include "judge/service/contests/api_view.hpp"
#include "judge/service/contests/settings.hpp"
#include "judge/store/contests/records.hpp"
#include "judge/store/problems.hpp"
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
        item["problems"] = cells_json(row, scoreboard.contest);
        rows.push_back(std::move(item));
    }
    return json_line(std::move(rows));
}

FeedImport import_contest(App& app, const Admin& admin, std::string_view id, std::string_view feed,
                          const ContestForm& changes) {
    if (feed.size() > max_feed_size.bytes) {
        throw Refused{refuse(Refusal::Kind::too_large, "A feed may be at most {0} MiB.", max_feed_size.in_mib())};
    }
    require_new_contest_id(app, id);
    const auto imported = contest::read_feed(feed);
    return as_admin_action(
        app, admin, fmt::format("contest import --id {}{}", id, as_flags(contest_settings(), changes)), [&] {
            require_new_contest_id(app, id);
            const auto& record = imported.record;
            auto contest = record.contest;
            contest.id = id;
            contest.has_ghosts = contest.thawed = true;
            for (std::size_t i = 0; i < contest.problems.size(); ++i) {
                // A past contest opens its problems, so a hidden one is mapped only when the coach says so.
                if (const auto local = store::find_problem(app.db(), imported.problem_ids[i]);
                    local && !local->hidden) {
                    contest.problems[i].id = local->id;
                }
            }
            auto form = changes;
            form.problems = form.problems == "" ? std::nullopt : form.problems;
            save_with_form(app, admin, contest, form);
            store::insert_ghosts(app.db(), contest.id, record);
            return FeedImport{contest, record.entrants.size(), record.attempts.size(), imported.warnings};
        });
}

ExportedFeed export_feed(App& app, const Viewer& admin, std::string_view id) {
    const auto view = resolver_view(app, admin, stored_contest(app, admin, id, Action::see_all_work).id);
    return ExportedFeed{contest::api::whole_feed(view), view->is_final()};
}

}  // namespace gavel::service
