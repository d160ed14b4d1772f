// A board as the HTML of a table, made once for each change and shared by all who look at it.
#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <vector>

#include "judge/service/contests/scoreboard.hpp"
#include "web/contests/paging.hpp"
#include "web/core/context.hpp"

namespace gavel::web {

// The content of <thead>, and of the <tr> at a position of the board. `linked` makes the name lead to submissions.
[[nodiscard]] std::string board_head_html(const Context& ctx, const contest::Contest& contest);
[[nodiscard]] std::string board_row_html(const Context& ctx, const contest::Contest& contest,
                                         const contest::Board& board, std::size_t position, bool linked = false);

// Whether the name, the id or the class holds the text, in any letter case.
[[nodiscard]] bool entrant_matches(const contest::Entrant& entrant, std::string_view search);

// Nothing in it depends on the viewer but the language.
struct BoardTable {
    Paging paging;
    std::string head;
    std::string foot;
    std::vector<std::size_t> positions;  // On the board, of each of `rows`.
    std::vector<std::string> rows;
};

// The rows that the query's `page` and `q` choose.
[[nodiscard]] std::shared_ptr<const BoardTable> board_table(
    const Context& ctx, const std::shared_ptr<const service::Scoreboard>& scoreboard, const http::Fields& query);

}  // namespace gavel::web
