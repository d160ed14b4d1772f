// The scoreboard: its page, its stream and its downloads.
#include <algorithm>
#include <map>
#include <memory>
#include <utility>

#include "judge/contest/private_results.hpp"
#include "judge/contest/standings.hpp"
#include "judge/service/contests/exchange.hpp"
#include "support/strings.hpp"
#include "web/contests/board_table.hpp"
#include "web/contests/display.hpp"
#include "web/contests/frame.hpp"
#include "web/contests/routes.hpp"

namespace gavel::web {
namespace {

// The rows are sent in groups, each a <tbody> of its own, so that a change sends only the groups that it touches.
constexpr std::size_t row_groups = 10;
constexpr std::size_t most_narrow_problems = 8;  // A board with more takes the width of the window.

using SharedBoard = std::shared_ptr<const service::Scoreboard>;

// The parts of an address that its stream and its other pages keep.
http::Fields board_query(const http::Fields& asked) {
    http::Fields query;
    for (const std::string name : {"view", "q", "page", "projector"}) {
        query.add(name, asked.get(name));
    }
    return query;
}

// The view "virtual-2" is the run two before the latest.
std::size_t runs_back(std::string_view view) {
    return parse_number<std::size_t>(view.substr(view.find('-') + 1)).value_or(0);
}

// "virtual", "true" or "public". A projector is for the room, so it never shows the true board.
std::string_view chosen_view(const ContestFrame& frame, const http::Fields& query) {
    const auto& asked = query.get("view");
    if (!query.get("projector").empty() || asked == "public") {
        return "public";
    }
    if (frame.virtual_run && (asked.starts_with("virtual") || (asked.empty() && frame.running_virtually))) {
        return "virtual";
    }
    return frame.rights.all_work ? "true" : "public";
}

SharedBoard chosen_board(Context& ctx, const ContestFrame& frame, const http::Fields& query) {
    const auto view = chosen_view(frame, query);
    if (view == "virtual") {
        return service::virtual_scoreboard(ctx.app, ctx.viewer, frame.contest.id, runs_back(query.get("view")));
    }
    const auto read = view == "true" ? service::scoreboard : service::public_scoreboard;
    return read(ctx.app, ctx.viewer, frame.contest.id);
}

// The first group holds the viewer's own row when that is on another page.
std::vector<std::string> grouped_rows(const Context& ctx, const service::Scoreboard& scoreboard,
                                      const BoardTable& table, bool mark_own) {
    const auto& board = scoreboard.board;
    const auto* own = mark_own && ctx.viewer.user ? board.row_of(ctx.user().name) : nullptr;
    const std::size_t rows_in_group = (table.paging.size + row_groups - 1) / row_groups;
    std::vector<std::string> groups(1 + row_groups);
    const auto append = [](std::string& group, bool is_own, const std::string& cells) {
        group.append(is_own ? R"(<tr class="own">)" : "<tr>").append(cells).append("</tr>");
    };
    for (std::size_t i = 0; i < table.rows.size(); i += rows_in_group) {
        groups[1 + i / rows_in_group].reserve(table.rows[i].size() * rows_in_group * 3 / 2);
    }
    bool shown = false;
    for (std::size_t i = 0; i < table.rows.size(); ++i) {
        const bool is_own = &board.rows[table.positions[i]] == own;
        append(groups[1 + i / rows_in_group], is_own, table.rows[i]);
        shown = shown || is_own;
    }
    if (own != nullptr && !shown) {
        const auto position = static_cast<std::size_t>(own - board.rows.data());
        append(groups[0], true, board_row_html(ctx, scoreboard.contest, board, position, scoreboard.links_submissions));
    }
    return groups;
}

// For the partials board_views and board_notice: what this board is, and the other ones that the viewer could choose.
Data board_state(const Context& ctx, const ContestFrame& frame, const service::Scoreboard& scoreboard,
                 const http::Fields& query) {
    const auto& contest = frame.contest;
    const auto chosen = chosen_view(frame, query);
    const bool frozen = contest.is_frozen(ctx.viewer.now);
    const bool blind = contest.is_blind(ctx.viewer.now);
    const bool two_boards = frame.rights.all_work && (frozen || blind);
    List views;
    const auto offer = [&](std::string_view view, std::string_view label) {
        views.push_back(Data{{"view", view}, {"label", ctx.tr(label)}, {"current", view == chosen}});
    };
    if (two_boards) {
        offer("true", translatable("True board"));
        offer("public", translatable("Public board"));
    } else {
        offer(frame.rights.all_work ? "true" : "public", translatable("Contest result"));
    }
    if (frame.virtual_run) {
        offer("virtual", translatable("My virtual run"));
    }
    const bool over = contest.is_over(ctx.viewer.now);
    return {{"address", contest_address(contest.id)},
            {"has_views", views.size() > 1},
            {"views", std::move(views)},
            {"frozen", scoreboard.board.frozen},
            {"blind", blind},
            {"private", contest::keeps_results_private(contest)},
            {"freeze_minute", minute_of(contest.schedule.duration - contest.schedule.freeze)},
            {"secret", frozen && !blind && chosen == "true"},
            {"may_reveal", over && contest.schedule.freeze > contest::Duration{} && frame.rights.review}};
}

Data board_pager(const ContestFrame& frame, const BoardTable& table, const http::Fields& query) {
    return table.paging.data(contest_address(frame.contest.id, "/scoreboard"), query);
}

Response show_scoreboard(Context& ctx, const Request& request) {
    const ContestFrame frame{ctx, request.param("id")};
    const auto query = board_query(request.query);
    const bool projector = !query.get("projector").empty();
    const auto scoreboard = chosen_board(ctx, frame, query);
    const auto table = board_table(ctx, scoreboard, query);
    List groups;
    for (const auto& html : grouped_rows(ctx, *scoreboard, *table, !projector)) {
        Data group{{"number", groups.size()}};
        group["html"] = html;
        groups.push_back(std::move(group));
    }
    Page page{.name = "contests/scoreboard",
              .title = ctx.tr("Scoreboard"),
              .live = http::with_query(contest_address(frame.contest.id, "/scoreboard/events"), query),
              .refresh_without_script = projector,
              .wide = frame.contest.problems.size() > most_narrow_problems};
    if (projector) {
        page.scripts = {"projector"};
    }
    Data data{{"projector", projector},
              {"view", query.get("view")},
              {"shown", chosen_view(frame, query)},
              {"search", query.get("q")},
              {"penalty", frame.contest.penalty.count()},
              {"state", board_state(ctx, frame, *scoreboard, query)},
              {"pager", board_pager(frame, *table, query)},
              {"head", table->head},
              {"foot", table->foot}};
    data["groups"] = std::move(groups);
    return render_contest_page(ctx, frame, "/scoreboard", std::move(page), std::move(data));
}

Response follow_scoreboard(Context& ctx, const Request& request) {
    auto add = [query = board_query(request.query), sent = std::weak_ptr<const service::Scoreboard>{}](
                   Context& now, const ContestFrame& frame, LiveView& view) mutable {
        const auto scoreboard = chosen_board(now, frame, query);
        if (scoreboard->changes_at) {
            look_again_at(view, now, *scoreboard->changes_at);
        }
        const bool projector = !query.get("projector").empty();
        const Data state{{"state", board_state(now, frame, *scoreboard, query)}, {"projector", projector}};
        view.regions["board-views"] = render_fragment(now, "contests/board_views", state);
        view.regions["board-notice"] = render_fragment(now, "contests/board_notice", state);
        if (std::exchange(sent, scoreboard).lock() == scoreboard) {
            return;
        }
        const auto table = board_table(now, scoreboard, query);
        view.regions["board-head"] = table->head;
        view.regions["board-foot"] = table->foot;
        view.regions["pager"] = render_fragment(now, "contests/pager", {{"pager", board_pager(frame, *table, query)}});
        for (std::size_t number = 0; auto& html : grouped_rows(now, *scoreboard, *table, !projector)) {
            view.regions[fmt::format("rows-{}", number++)] = std::move(html);
        }
    };
    return live_contest_page(ctx, request.param("id"), "/scoreboard", std::move(add));
}

// The official one unless another is asked for, even during a virtual run.
SharedBoard board_to_download(Context& ctx, const Request& request) {
    const auto& view = request.query.get("view");
    return chosen_board(ctx, ContestFrame{ctx, request.param("id")}, {{"view", view.empty() ? "true" : view}});
}

Response download_standings_csv(Context& ctx, const Request& request) {
    const auto scoreboard = board_to_download(ctx, request);
    return http::content("text/csv; charset=utf-8", contest::standings_csv(scoreboard->board, scoreboard->contest))
        .as_download(scoreboard->contest.id + "-standings.csv");
}

Response download_standings_json(Context& ctx, const Request& request) {
    const auto scoreboard = board_to_download(ctx, request);
    return http::content("application/json", service::standings_json(*scoreboard))
        .as_download(scoreboard->contest.id + "-standings.json");
}

}  // namespace

Routes scoreboard_routes() {
    return {{"GET", "/contests/{id}/scoreboard", show_scoreboard, Access::anyone},
            {"GET", "/contests/{id}/scoreboard/events", follow_scoreboard, Access::anyone},
            {"GET", "/contests/{id}/standings.csv", download_standings_csv, Access::anyone},
            {"GET", "/contests/{id}/standings.json", download_standings_json, Access::anyone}};
}

}  // namespace gavel::web
