// A quickest way out of a maze, step by step.
#pragma once

#include <vector>

#include "format.hpp"

constexpr int full_timer = 6;

struct Step {
    Point at;
    int timer = 0;
    // How often the search had already entered this cell, each time with more left on the timer than before.
    int earlier_entries = 0;
};

// From the start to the exit, both included. Empty if there is no way out.
// `visit` is called with each step that the search takes, and its minute.
template <typename Visit>
std::vector<Step> quickest_route(const Grid& maze, Visit visit) {
    struct Node {
        Step step;
        int parent = 0;
        int minute = 0;
    };
    static Node queue[max_side * max_side * full_timer];
    int size = 0;
    int best_timer[max_side][max_side] = {};
    int entries[max_side][max_side] = {};
    const auto enter = [&](Point at, int timer, int parent) {
        if (timer > best_timer[at.row][at.column]) {
            best_timer[at.row][at.column] = timer;
            const int minute = parent < 0 ? 0 : queue[parent].minute + 1;
            queue[size] = {{at, timer, entries[at.row][at.column]++}, parent, minute};
            visit(queue[size++].step, minute);
        }
    };
    maze.for_each([&](Point at) {
        if (maze[at] == start_cell) {
            enter(at, full_timer, -1);
        }
    });

    for (int head = 0; head < size; ++head) {
        const Step from = queue[head].step;
        if (maze[from.at] == exit_cell) {
            std::vector<Step> route;
            for (int index = head; index >= 0; index = queue[index].parent) {
                route.push_back(queue[index].step);
            }
            return {route.rbegin(), route.rend()};
        }
        for (const Point move : {Point{0, 1}, Point{1, 0}, Point{0, -1}, Point{-1, 0}}) {
            const Point to{from.at.row + move.row, from.at.column + move.column};
            if (from.timer > 1 && maze.contains(to) && maze[to] != wall_cell) {
                enter(to, maze[to] == reset_cell ? full_timer : from.timer - 1, head);
            }
        }
    }
    return {};
}

inline std::vector<Step> quickest_route(const Grid& maze) {
    return quickest_route(maze, [](const Step&, int) {});
}
