// generator SEED MODE prints one input. Random mazes have short answers that no rule bears on, so most mazes here
// are bred: hill climbing stretches the route until every reset is needed, and one more change often just breaks it.
#include <cstdio>
#include <cstring>

#include "format.hpp"
#include "random.hpp"
#include "route.hpp"

namespace {

struct Mode {
    const char* name;
    int cases;
    int min_area;
    int max_area;
    int max_climb;  // In rounds. A few mazes get many times as much.
};

constexpr Mode modes[] = {
    {"small", 300, 2, 24, 150},
    {"mixed", 1000, 2, 64, 250},
    {"large", 100, 48, 64, 3000},
};

Point vacancy(Random& random, const Grid& maze) {
    Point at = random.point(maze);
    while (is_piece(maze[at])) {
        at = random.point(maze);
    }
    return at;
}

// `walls` and `resets` are percentages.
Grid fill(Random& random, Grid maze, int walls, int resets) {
    maze.for_each([&](Point at) {
        maze[at] = random.chance(walls) ? wall_cell : random.chance(resets) ? reset_cell : floor_cell;
    });
    return maze;
}

Grid scatter(Random& random, Grid shape) {
    const int walls = random.among({0, 10, 20, 30, 45});
    Grid maze = fill(random, shape, walls, random.among({0, 6, 12, 12, 25, 60}));
    maze[vacancy(random, maze)] = start_cell;
    maze[vacancy(random, maze)] = exit_cell;
    return maze;
}

// An open room with the exit in a corner, so that a search meets nearly every state first.
Grid hall(Random& random, Grid shape) {
    const int walls = random.among({0, 4});
    Grid maze = fill(random, shape, walls, random.among({5, 10, 20}));
    maze[{random.among({0, maze.rows - 1}), random.among({0, maze.columns - 1})}] = exit_cell;
    maze[vacancy(random, maze)] = start_cell;
    return maze;
}

Grid tweak(Random& random, Grid maze) {
    const Point at = random.point(maze);
    if (is_piece(maze[at]) || random.chance(30)) {
        const Point other = random.point(maze);
        const char cell = maze[at];
        maze[at] = maze[other];
        maze[other] = cell;
    } else {
        maze[at] = random.among({floor_cell, floor_cell, wall_cell, reset_cell});
    }
    return maze;
}

// The length of the route, plus `guile` for each time that it must enter a cell which could be reached sooner.
// Those entries are what a search that forgets the timer misses.
int difficulty(const Grid& maze, int guile) {
    int score = 0;
    for (const Step& step : quickest_route(maze)) {
        score += 1 + guile * step.earlier_entries * step.earlier_entries;
    }
    return score;
}

Grid climb(Random& random, Grid maze, int rounds) {
    const int guile = random.among({0, 0, 1, 4});
    int score = difficulty(maze, guile);
    for (int round = 0; round < rounds; ++round) {
        const Grid next = tweak(random, random.chance(50) ? maze : tweak(random, maze));
        if (const int next_score = difficulty(next, guile); next_score >= score) {
            maze = next;
            score = next_score;
        }
    }
    return maze;
}

// A nearby maze with another answer: it has a tempting short cut, or it is a minute short of having a way out.
Grid near_miss(Random& random, const Grid& maze) {
    const int length = difficulty(maze, 0);
    for (int attempt = 0; attempt < 20; ++attempt) {
        if (const Grid next = tweak(random, maze); difficulty(next, 0) != length) {
            return next;
        }
    }
    return maze;
}

Grid make_maze(Random& random, const Mode& mode) {
    if (random.chance(8)) {
        return hall(random, random.shape(min_side, mode.max_area * 3 / 4, mode.max_area));
    }
    // The larger of two shapes, since the very smallest have little to tell apart.
    const Grid first = random.shape(min_side, mode.min_area, mode.max_area);
    const Grid second = random.shape(min_side, mode.min_area, mode.max_area);
    const Grid maze = scatter(random, first.rows * first.columns > second.rows * second.columns ? first : second);
    if (random.chance(12)) {
        return maze;
    }
    const int rounds = random.between(mode.max_climb / 8, mode.max_climb);
    const Grid bred = climb(random, maze, random.chance(3) ? 12 * rounds : rounds);
    return random.chance(35) ? near_miss(random, bred) : bred;
}

}  // namespace

int main(int argc, char** argv) {
    Random random;
    for (const Mode& mode : modes) {
        if (argc == 3 && random.seed(argv[1]) && std::strcmp(argv[2], mode.name) == 0) {
            Cases cases(mode.cases);
            for (Grid& maze : cases) {
                maze = make_maze(random, mode);
            }
            print_cases(cases);
            return 0;
        }
    }
    std::fputs("usage: generator SEED small|mixed|large\n", stderr);
    return 2;
}
