#include "web/contests/board_table.hpp"

#include <algorithm>
#include <map>
#include <mutex>
#include <utility>

#include "judge/service/contests/problem_list.hpp"
#include "web/contests/display.hpp"
#include "web/view/quantities.hpp"

namespace gavel::web {
namespace {

// Unlike render_fragment, this cannot tell a template who is looking.
std::string shared_html(const Context& ctx, std::string_view name, const Data& data) {
    return Template::named(name, ctx.locale).render(data);
}

Data cell_data(std::string_view style, std::string_view result, std::string_view detail) {
    return {{"style", style}, {"result", result}, {"detail", detail}};
}

Data board_cell(const Context& ctx, const contest::Cell& cell, contest::Rules rules) {
    const bool scored = rules != contest::Rules::icpc;
    const auto score = scored && cell.tries > 0 ? score_text(cell.score) : "";
    const auto tries = cell.tries > 0 ? tries_text(ctx, cell.tries) : "";
    if (cell.solved_at) {
        return cell_data(cell.first ? "solved first" : "solved",
                         scored ? score : std::to_string(minute_of(*cell.solved_at)), tries);
    }
    if (cell.pending > 0) {
        return cell_data("pending", score + "?", fmt::format("{} + {}", cell.tries, cell.pending));
    }
    if (scored && cell.upsolved_score > 0) {
        return cell_data("upsolved", score_text(cell.score), "→ " + score_text(cell.upsolved_score));
    }
    if (cell.upsolved) {
        return cell_data("upsolved", "✓", tries);
    }
    if (cell.tries == 0) {
        return cell_data("", "", "");
    }
    return cell_data(cell.score > 0 ? "partial" : "failed", scored ? score : "×", tries);
}

// Whether only the time of the last solve can part this row from a neighbour.
bool needs_tie_break(const contest::Board& board, std::size_t position) {
    const auto& total = board.rows[position].total;
    const auto level_with = [&](std::size_t other) {
        return other < board.rows.size() && board.rows[other].total.solved == total.solved &&
               board.rows[other].total.penalty == total.penalty;
    };
    return total.solved > 0 && ((position > 0 && level_with(position - 1)) || level_with(position + 1));
}

std::string board_foot_html(const Context& ctx, const service::Scoreboard& scoreboard) {
    List columns;
    for (const auto& column : scoreboard.board.columns) {
        columns.push_back(Data{{"solves", column.solves}, {"tries", tries_text(ctx, column.tries + column.pending)}});
    }
    return shared_html(ctx, "contests/board_foot",
                       {{"span", scoreboard.contest.rules == contest::Rules::icpc ? 2 : 1},
                        {"empty", scoreboard.board.rows.empty()},
                        {"columns", std::move(columns)}});
}

// Nobody is there to turn a projector's pages.
Paging board_paging(const http::Fields& query, std::size_t rows) {
    return {query, rows, query.get("projector").empty() ? Paging::usual_size : std::max(rows, Paging::usual_size)};
}

std::shared_ptr<const BoardTable> make_table(const Context& ctx, const service::Scoreboard& scoreboard,
                                             const http::Fields& query) {
    const auto& board = scoreboard.board;
    const auto search = trimmed(query.get("q"));
    std::vector<std::size_t> matches;
    for (std::size_t position = 0; position < board.rows.size(); ++position) {
        if (entrant_matches(board.rows[position].entrant, search)) {
            matches.push_back(position);
        }
    }
    BoardTable table{.paging = board_paging(query, matches.size()),
                     .head = board_head_html(ctx, scoreboard.contest),
                     .foot = board_foot_html(ctx, scoreboard)};
    for (const std::size_t position : table.paging.of(matches)) {
        table.positions.push_back(position);
        table.rows.push_back(board_row_html(ctx, scoreboard.contest, board, position, scoreboard.links_submissions));
    }
    return std::make_shared<const BoardTable>(std::move(table));
}

}  // namespace

std::string board_head_html(const Context& ctx, const contest::Contest& contest) {
    List problems;
    // What a problem is worth is unknown while it is withheld, and on another judge's board.
    const bool knows_worth = contest.is_scored() && !contest.has_ghosts && !contest.problems.empty() &&
                             std::ranges::none_of(contest.problems, [](const auto& each) { return each.id.empty(); });
    double total = 0;
    for (std::size_t i = 0; i < contest.problems.size(); ++i) {
        auto problem = contest_problem_data(ctx, contest, i);
        const double most = knows_worth ? service::max_score_of(ctx.app, contest.problems[i]) : 0;
        problem["most"] = knows_worth ? score_text(most) : "";
        total += most;
        problems.push_back(std::move(problem));
    }
    return shared_html(ctx, "contests/board_head",
                       {{"icpc", contest.rules == contest::Rules::icpc},
                        {"most", knows_worth ? score_text(total) : ""},
                        {"problems", std::move(problems)}});
}

std::string board_row_html(const Context& ctx, const contest::Contest& contest, const contest::Board& board,
                           std::size_t position, bool linked) {
    const auto& row = board.rows.at(position);
    const auto& entrant = row.entrant;
    const bool icpc = contest.rules == contest::Rules::icpc;
    List cells;
    for (const auto& cell : row.cells) {
        cells.push_back(board_cell(ctx, cell, contest.rules));
    }
    return shared_html(
        ctx, "contests/board_row",
        {{"rank", row.rank.value_or(0)},
         {"name", entrant.name},
         {"group", entrant.is_team() ? member_names(entrant) : entrant.group},
         {"address", entrant.ghost || !linked
                         ? ""
                         : http::with_query("/submissions", {{"contest", contest.id},
                                                             {entrant.is_team() ? "team" : "user", entrant.id}})},
         {"icpc", icpc},
         {"score", score_text(row.total.score)},
         {"upsolved", row.upsolved},
         {"penalty", row.total.penalty.count()},
         {"last_solve", icpc && needs_tie_break(board, position) ? std::to_string(row.total.last_solve.count()) : ""},
         {"cells", std::move(cells)}});
}

bool entrant_matches(const contest::Entrant& entrant, std::string_view search) {
    return search.empty() ||
           lower_case(entrant.name + '\n' + entrant.id + '\n' + entrant.group + '\n' + member_names(entrant))
                   .find(lower_case(search)) != std::string::npos;
}

std::shared_ptr<const BoardTable> board_table(const Context& ctx,
                                              const std::shared_ptr<const service::Scoreboard>& scoreboard,
                                              const http::Fields& query) {
    if (scoreboard->is_virtual || !query.get("q").empty()) {
        return make_table(ctx, *scoreboard, query);
    }
    const auto paging = board_paging(query, scoreboard->board.rows.size());
    const auto name = fmt::format("table {} {} {}", number(ctx.locale), paging.begin(), paging.end());
    return std::static_pointer_cast<const BoardTable>(
        scoreboard->renderings->get(name, {}, [&] { return make_table(ctx, *scoreboard, query); }));
}

}  // namespace gavel::web
