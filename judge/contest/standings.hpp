// The scoreboard, as a function of a contest's record.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "judge/contest/record.hpp"
#include "judge/contest/scoring.hpp"

namespace gavel::contest {

struct Row {
    Entrant entrant;
    std::optional<int> rank;  // Empty for an unofficial entrant. Tied rows share one, and the next stay empty.
    Total total;
    int upsolved = 0;
    std::vector<Cell> cells;  // In the order of Contest::problems.
};

// One problem over all rows.
struct Column {
    int tries = 0;
    int pending = 0;
    int solves = 0;
    std::optional<Duration> first_solve;

    friend bool operator==(const Column&, const Column&) = default;
};

struct Board {
    std::vector<Row> rows;  // Best first; tied rows by name.
    std::vector<Column> columns;
    bool frozen = false;

    // The row of a user or of her team, or null.
    [[nodiscard]] const Row* row_of(std::string_view user) const;
};

// What a viewer may know.
struct Sight {
    // Later attempts are yet to come, as those of ghosts are until the clock reaches them.
    Duration until = Duration::max();
    // Tries from the freeze time on show as pending, and upsolving does not show.
    bool frozen = false;
    // An entrant to whom the freeze does not apply.
    std::optional<std::size_t> own;
    // `until` holds for ghosts alone, so that a sitting before the common start shows at once.
    bool shows_all_sent = false;
    bool shows_upsolving = true;
};

[[nodiscard]] Board standings(const Record& record, const Sight& sight = {});

// The order of rows on a board.
[[nodiscard]] bool stands_above(const Row& a, const Row& b, Rules rules);

// Fills in the ranks and columns of a board whose rows are in order.
void rank_rows(Board& board, const Contest& contest);

// The columns are rank, id, name, solved, penalty, score, class, and one for each problem: the minute of its solve and
// its tries under ICPC rules, its score under IOI rules. A board with teams has their members last.
[[nodiscard]] std::string standings_csv(const Board& board, const Contest& contest);

}  // namespace gavel::contest
