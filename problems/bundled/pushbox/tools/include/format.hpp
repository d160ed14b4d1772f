// The symbols of a warehouse, and the text of an input. Reading trusts the validator.
#pragma once

#include <cstdio>
#include <vector>

#include "grid.hpp"

constexpr int min_side = 2;

constexpr char floor_cell = '.';
constexpr char wall_cell = '#';
constexpr char player_cell = 'X';
constexpr char box_cell = '*';
constexpr char hole_cell = '@';

// The cells that may occur any number of times, plainest first.
constexpr char terrain[] = {floor_cell, wall_cell};

inline bool is_piece(char cell) {
    return cell != floor_cell && cell != wall_cell;
}

using Cases = std::vector<Grid>;

inline Cases read_cases() {
    Cases cases;
    bool good = true;
    for (Grid grid; good && std::scanf("%d%d", &grid.rows, &grid.columns) == 2;) {
        grid.for_each([&](Point at) { good = std::scanf(" %c", &grid[at]) == 1; });
        cases.push_back(grid);
    }
    return cases;
}

inline void print_cases(const Cases& cases) {
    for (const Grid& grid : cases) {
        std::printf("%d %d\n", grid.rows, grid.columns);
        for (int row = 0; row < grid.rows; ++row) {
            std::printf("%.*s\n", grid.columns, grid.cells[row]);
        }
    }
}
