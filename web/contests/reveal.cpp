// Uncovering the frozen board. Each step is an address, so the reveal survives a reload and needs no script.
#include <algorithm>
#include <span>

#include "judge/model/permissions.hpp"
#include "judge/service/contests/admission.hpp"
#include "judge/service/contests/scoreboard.hpp"
#include "web/contests/board_table.hpp"
#include "web/contests/display.hpp"
#include "web/contests/frame.hpp"
#include "web/contests/routes.hpp"
#include "web/view/quantities.hpp"

namespace gavel::web {
namespace {

std::string step_outcome(const Context& ctx, const contest::Contest& contest, const contest::Row& row,
                         const contest::RevealStep& step) {
    const auto& name = row.entrant.name;
    const auto& label = contest.problems.at(step.problem).label;
    auto text = contest.is_scored()     ? ctx.tr("{0} scored {2} on {1}.", name, label, score_text(step.cell.score))
                : step.cell.solved_at   ? ctx.tr("{0} solved {1}.", name, label)
                : step.cell.pending > 0 ? ctx.tr("{0} still waits for a verdict on {1}.", name, label)
                                        : ctx.tr("{0} did not solve {1}.", name, label);
    return step.to < step.from && row.rank ? text + " " + ctx.tr("Up to rank {0}.", *row.rank) : text;
}

// Those around the one whose turn is next: more than a screen holds, and far fewer than a large board.
List reveal_rows(const Context& ctx, const contest::Contest& contest, const contest::Board& board,
                 const contest::RevealStep* last, const contest::RevealStep* next) {
    constexpr std::size_t reach = 30;
    const std::size_t centre = next != nullptr ? next->from : 0;
    List rows;
    for (auto i = centre - std::min(centre, reach); i < std::min(board.rows.size(), centre + reach); ++i) {
        const auto& entrant = board.rows[i].entrant;
        rows.push_back(Data{{"key", fmt::format("{}/{}", entrant.ghost, entrant.id)},
                            {"is_next", next != nullptr && i == next->from},
                            {"is_last", last != nullptr && i == last->to},
                            {"html", board_row_html(ctx, contest, board, i)}});
    }
    return rows;
}

Response show_reveal(Context& ctx, const Request& request) {
    constexpr std::size_t leaders = 10;
    const ContestFrame frame{ctx, request.param("id")};
    const auto& contest = frame.contest;
    const auto reveal = service::reveal_contest(ctx.app, ctx.viewer, contest.id);
    const auto& steps = reveal.steps;
    const auto done = std::min(parse_number<std::size_t>(request.query.get("step")).value_or(0), steps.size());
    const auto board = contest::board_after(reveal, done, contest);
    const auto* last = done > 0 ? &steps[done - 1] : nullptr;
    const auto* next = done < steps.size() ? &steps[done] : nullptr;
    const auto among_leaders = static_cast<std::size_t>(
        std::ranges::find_if(steps, [](const auto& step) { return step.from < leaders; }) - steps.begin());
    const auto address = [&](bool offered, std::size_t step) {
        return offered ? contest_address(contest.id, fmt::format("/reveal?step={}", step)) : "";
    };
    return render_contest_page(
        ctx, frame, "/scoreboard",
        {.name = "contests/reveal", .title = ctx.tr("Reveal"), .scripts = {"reveal"}, .wide = true},
        {{"head", board_head_html(ctx, contest)},
         {"rows", reveal_rows(ctx, contest, board, last, next)},
         {"done", done},
         {"steps", steps.size()},
         {"outcome", last != nullptr ? step_outcome(ctx, contest, board.rows.at(last->to), *last) : ""},
         {"previous", address(last != nullptr, done - 1)},
         {"next", address(next != nullptr, done + 1)},
         {"skip", address(done < among_leaders, among_leaders)},
         {"may_thaw", may(ctx.viewer, Action::run_contests, contest) && contest.is_frozen(ctx.viewer.now)}});
}

}  // namespace

Routes reveal_routes() {
    return {{"GET", "/contests/{id}/reveal", show_reveal, Access::anyone}};
}

}  // namespace gavel::web
