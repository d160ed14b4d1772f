// generator SEED MODE prints one input. Random boards are nearly all unsolvable, so most boards here are made
// backwards: the boxes are pulled away from the holes, and hill climbing reshapes the room so that they go further.
#include <cstdio>
#include <cstring>

#include "format.hpp"
#include "random.hpp"
#include "search.hpp"

namespace {

struct Mode {
    const char* name;
    int cases;
    int min_area;
    int max_area;
    int max_climb;  // In rounds. A few boards get many times as much.
    // The most states that a plain search may meet in one case, and in the file before only light cases are added.
    // This keeps the textbook solution quick whatever the seed.
    int case_states;
    int file_states;
};

constexpr Mode modes[] = {
    {"small", 40, 8, 30, 25, 5'000, 50'000},
    {"mixed", 100, 8, 64, 25, 60'000, 300'000},
    {"large", 12, 48, 64, 180, 100'000, 400'000},
};
constexpr int light_case_states = 2'000;
constexpr int max_pulled_states = 40'000;

// The grid must have room for the pieces.
Grid place(Random& random, Grid grid, const char* pieces) {
    for (; *pieces != '\0'; ++pieces) {
        Point at = random.point(grid);
        while (is_piece(grid[at])) {
            at = random.point(grid);
        }
        grid[at] = *pieces;
    }
    return grid;
}

// Walls and holes, without the player and the boxes.
Grid make_room(Random& random, Grid grid) {
    const int walls = random.among({0, 8, 15, 22, 30});
    grid.for_each([&](Point at) { grid[at] = random.chance(walls) ? wall_cell : floor_cell; });
    return place(random, grid, "@@@");
}

Grid scatter(Random& random, Grid shape) {
    return place(random, make_room(random, shape), "X***");
}

Grid tweak(Random& random, Grid grid) {
    const Point at = random.point(grid);
    const char cell = grid[at];
    if (is_piece(cell) || random.chance(30)) {
        const Point other = random.point(grid);
        grid[at] = grid[other];
        grid[other] = cell;
    } else {
        grid[at] = cell == wall_cell ? floor_cell : wall_cell;
    }
    return grid;
}

// The solvable starts of a room, grouped by answer, shortest first. None has the player or a box on a hole, as the
// input has no symbol for that. In a very open room the search stops early, and the longest ones are missed.
struct Starts {
    std::vector<Layer> layers;
    int longest = 0;
};

Starts find_starts(const Grid& room) {
    int states = 0;
    const auto layers = explore_from_goal(
        room, [&](const Layer& layer) { return (states += count_states(layer)) > max_pulled_states; });
    const Cells holes = cells_of(room, hole_cell);
    Starts starts;
    for (std::size_t moves = 0; moves < layers.size(); ++moves) {
        Layer usable;
        for (const auto& [boxes, players] : layers[moves]) {
            if ((boxes & holes) == 0 && (players & ~holes) != 0) {
                usable.push_back({boxes, players & ~holes});
            }
        }
        if (!usable.empty()) {
            starts.layers.push_back(usable);
            starts.longest = static_cast<int>(moves);
        }
    }
    return starts;
}

Grid furnish(Random& random, Grid room, const Layer& layer) {
    const Positions start = layer[random.below(static_cast<int>(layer.size()))];
    Cells players = start.players;
    for (int skipped = random.below(__builtin_popcountll(players)); skipped > 0; --skipped) {
        players &= players - 1;
    }
    room[first_point(players)] = player_cell;
    for (Cells boxes = start.boxes; boxes != 0; boxes &= boxes - 1) {
        room[first_point(boxes)] = box_cell;
    }
    return room;
}

// Solvable, unless the shape is too cramped for the climb to find a start.
Grid breed(Random& random, Grid shape, int rounds) {
    Grid room = make_room(random, shape);
    Starts starts = find_starts(room);
    for (int attempt = 0; attempt < 30 && starts.longest == 0; ++attempt) {
        room = make_room(random, shape);
        starts = find_starts(room);
    }
    for (int round = 0; round < rounds; ++round) {
        const Grid next = tweak(random, room);
        if (Starts found = find_starts(next); found.longest >= starts.longest) {
            room = next;
            starts.layers.swap(found.layers);
            starts.longest = found.longest;
        }
    }
    if (starts.longest == 0) {
        return place(random, room, "X***");
    }
    const int count = static_cast<int>(starts.layers.size());
    return furnish(random, room, starts.layers[random.chance(55) ? count - 1 : random.below(count)]);
}

Grid make_board(Random& random, const Mode& mode) {
    const Grid shape = random.shape(min_side, mode.min_area, mode.max_area);
    if (random.chance(8)) {
        return scatter(random, shape);
    }
    const int rounds = random.below(mode.max_climb);
    const Grid board = breed(random, shape, random.chance(8) ? 8 * rounds : rounds);
    // One change to a tight puzzle opens a short cut, or leaves it solvable only by breaking a rule.
    return random.chance(25) ? tweak(random, board) : board;
}

// The states that a search without pruning meets, counted no further than just past `limit`.
int search_size(const Grid& board, int limit) {
    const Positions goal{cells_of(board, hole_cell), ~Cells{0}};
    int states = 0;
    explore(open_cells(board), {cells_of(board, box_cell), cells_of(board, player_cell)}, Motion::push,
            [&](const Layer& layer) { return (states += count_states(layer)) > limit || holds(layer, goal); });
    return states;
}

Cases make_cases(Random& random, Mode mode) {
    Cases cases;
    while (static_cast<int>(cases.size()) < mode.cases) {
        if (mode.file_states <= 0) {
            mode = {mode.name, mode.cases, 8, 24, 25, light_case_states, 0};
        }
        const Grid board = make_board(random, mode);
        if (const int states = search_size(board, mode.case_states); states <= mode.case_states) {
            cases.push_back(board);
            mode.file_states -= states;
        }
    }
    return cases;
}

// Boards as chance gives them, with no bound on the work: for measuring solvers, not for judging.
Cases make_random_cases(Random& random) {
    Cases cases(100);
    for (Grid& board : cases) {
        board = scatter(random, random.shape(min_side, 8, 64));
    }
    return cases;
}

}  // namespace

int main(int argc, char** argv) {
    if (Random random; argc == 3 && random.seed(argv[1])) {
        for (const Mode& mode : modes) {
            if (std::strcmp(argv[2], mode.name) == 0) {
                print_cases(make_cases(random, mode));
                return 0;
            }
        }
        if (std::strcmp(argv[2], "random") == 0) {
            print_cases(make_random_cases(random));
            return 0;
        }
    }
    std::fputs("usage: generator SEED small|mixed|large|random\n", stderr);
    return 2;
}
