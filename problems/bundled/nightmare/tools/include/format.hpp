// The symbols of a maze, and the text of an input. Reading trusts the validator.
#pragma once

#include <cstdio>
#include <vector>

#include "grid.hpp"

constexpr int min_side = 1;

constexpr char wall_cell = '0';
constexpr char floor_cell = '1';
constexpr char start_cell = '2';
constexpr char exit_cell = '3';
constexpr char reset_cell = '4';

// The cells that may occur any number of times, plainest first.
constexpr char terrain[] = {floor_cell, wall_cell, reset_cell};

inline bool is_piece(char cell) {
    return cell == start_cell || cell == exit_cell;
}

using Cases = std::vector<Grid>;

inline Cases read_cases() {
    Cases cases;
    int count = 0;
    bool good = std::scanf("%d", &count) == 1;
    for (Grid maze; good && count-- > 0 && std::scanf("%d%d", &maze.rows, &maze.columns) == 2;) {
        maze.for_each([&](Point at) { good = std::scanf(" %c", &maze[at]) == 1; });
        cases.push_back(maze);
    }
    return cases;
}

inline void print_cases(const Cases& cases) {
    std::printf("%zu\n", cases.size());
    for (const Grid& maze : cases) {
        std::printf("%d %d\n", maze.rows, maze.columns);
        maze.for_each([&](Point at) {
            std::putchar(maze[at]);
            std::putchar(at.column + 1 == maze.columns ? '\n' : ' ');
        });
    }
}
