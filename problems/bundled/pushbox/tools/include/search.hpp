// Breadth-first search through a warehouse, forwards by pushing or backwards by pulling.
#pragma once

#include <cstdint>
#include <vector>

#include "format.hpp"

// A set of cells, with bit 8 * row + column for a cell.
using Cells = std::uint64_t;

inline Cells cell_at(Point at) {
    return Cells{1} << (max_side * at.row + at.column);
}

inline Point first_point(Cells cells) {
    const int bit = __builtin_ctzll(cells);
    return {bit / max_side, bit % max_side};
}

inline Cells cells_of(const Grid& grid, char symbol) {
    Cells cells = 0;
    grid.for_each([&](Point at) { cells |= grid[at] == symbol ? cell_at(at) : 0; });
    return cells;
}

inline Cells open_cells(const Grid& grid) {
    Cells cells = 0;
    grid.for_each([&](Point at) { cells |= grid[at] != wall_cell ? cell_at(at) : 0; });
    return cells;
}

enum Way { up, right, down, left };
constexpr Way ways[] = {up, right, down, left};

inline Way opposite(Way way) {
    return ways[(way + 2) % 4];
}

inline Cells shifted(Cells cells, Way way) {
    constexpr Cells inner_columns = 0xfefefefefefefefe;
    return way == up     ? cells >> 8
           : way == down ? cells << 8
           : way == left ? (cells & inner_columns) >> 1
                         : cells << 1 & inner_columns;
}

// Where the boxes are, with every cell on which the player may stand meanwhile.
struct Positions {
    Cells boxes = 0;
    Cells players = 0;
};

// The positions that take the same number of moves.
using Layer = std::vector<Positions>;

enum class Motion { push, pull };

// The layers at 0, 1, 2... moves from `first`, until there is no more or `enough` says so of the latest.
template <typename Enough>
std::vector<Layer> explore(Cells open, Positions first, Motion motion, Enough enough) {
    struct Record {
        Cells seen;
        Cells fresh;
    };
    static Record records[64 * 63 * 62 / 6];
    const auto record_of = [](Cells boxes) -> Record& {
        const int low = __builtin_ctzll(boxes);
        const int middle = __builtin_ctzll(boxes & (boxes - 1));
        const int high = 63 - __builtin_clzll(boxes);
        return records[low + middle * (middle - 1) / 2 + high * (high - 1) * (high - 2) / 6];
    };

    std::vector<Layer> layers;
    Layer next;
    const auto reach = [&](Cells boxes, Cells players) {
        Record& record = record_of(boxes);
        players &= ~record.seen;
        if (players != 0 && record.fresh == 0) {
            next.push_back({boxes, 0});
        }
        record.seen |= players;
        record.fresh |= players;
    };
    reach(first.boxes, first.players);
    while (!next.empty()) {
        for (Positions& positions : next) {
            Record& record = record_of(positions.boxes);
            positions.players = record.fresh;
            record.fresh = 0;
        }
        layers.push_back(next);
        next.clear();
        if (enough(layers.back())) {
            break;
        }
        for (const auto& [boxes, players] : layers.back()) {
            const Cells vacant = open & ~boxes;
            Cells walked = 0;
            for (const Way way : ways) {
                const Cells stepped = shifted(players, way);
                walked |= stepped & vacant;
                // The cells on which the player lands while moving a box.
                Cells landings = motion == Motion::push ? stepped & boxes & shifted(vacant, opposite(way))
                                                        : stepped & vacant & shifted(shifted(boxes, way), way);
                for (; landings != 0; landings &= landings - 1) {
                    const Cells player = landings & -landings;
                    const Cells behind = shifted(player, opposite(way));
                    const Cells change = motion == Motion::push ? player | shifted(player, way)
                                                                : behind | shifted(behind, opposite(way));
                    reach(boxes ^ change, player);
                }
            }
            reach(boxes, walked);
        }
    }
    for (const Layer& layer : layers) {
        for (const Positions& positions : layer) {
            record_of(positions.boxes).seen = 0;
        }
    }
    return layers;
}

// Layer k holds the positions that are k moves from being solved.
template <typename Enough>
std::vector<Layer> explore_from_goal(const Grid& grid, Enough enough) {
    const Cells open = open_cells(grid);
    const Cells holes = cells_of(grid, hole_cell);
    return explore(open, {holes, open & ~holes}, Motion::pull, enough);
}

inline bool holds(const Layer& layer, Positions wanted) {
    for (const Positions& positions : layer) {
        if (positions.boxes == wanted.boxes && (positions.players & wanted.players) != 0) {
            return true;
        }
    }
    return false;
}

inline int count_states(const Layer& layer) {
    int states = 0;
    for (const Positions& positions : layer) {
        states += __builtin_popcountll(positions.players);
    }
    return states;
}
