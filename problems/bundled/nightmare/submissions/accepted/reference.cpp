// Breadth-first search over whole sets of cells: a set is one 64-bit word, with bit 8 * row + column for a cell.
// Each minute keeps one set per timer value. A cell reached before with as much time left is not entered again.
#include <cstdint>
#include <cstdio>

namespace {

using Cells = std::uint64_t;

enum Kind { wall, ground, start, way_out, reset, kinds };

constexpr int full_timer = 6;
constexpr Cells left_edge = 0x0101010101010101;
constexpr Cells right_edge = left_edge << 7;

Cells neighbours(Cells cells) {
    return (cells & ~left_edge) >> 1 | (cells & ~right_edge) << 1 | cells >> 8 | cells << 8;
}

int fewest_minutes(const Cells (&maze)[kinds]) {
    const Cells plain = maze[ground] | maze[way_out];  // Coming back to the start never helps.
    Cells frontier[full_timer + 1] = {};
    Cells seen[full_timer + 1] = {};  // Reached with at least this much time left.
    frontier[full_timer] = maze[start];

    for (int minutes = 1;; ++minutes) {
        Cells stepped_on = 0;
        for (int timer = 1; timer < full_timer; ++timer) {
            const Cells next = neighbours(frontier[timer + 1]);
            frontier[timer] = next & plain;
            stepped_on |= next;
        }
        if (stepped_on & maze[way_out]) {
            return minutes;
        }
        frontier[full_timer] = stepped_on & maze[reset];

        Cells fresh = 0;
        for (int timer = full_timer; timer > 0; --timer) {
            frontier[timer] &= ~(seen[timer] | fresh);
            fresh |= frontier[timer];
            seen[timer] |= fresh;
        }
        if (fresh == 0) {
            return -1;
        }
    }
}

int read_number() {
    int byte = getchar_unlocked();
    while (byte != EOF && byte < '0') {
        byte = getchar_unlocked();
    }
    int value = 0;
    for (; byte >= '0'; byte = getchar_unlocked()) {
        value = value * 10 + byte - '0';
    }
    return value;
}

}  // namespace

int main() {
    for (int cases = read_number(); cases > 0; --cases) {
        const int rows = read_number();
        const int columns = read_number();
        Cells maze[kinds] = {};
        for (int row = 0; row < rows; ++row) {
            for (int column = 0; column < columns; ++column) {
                maze[read_number()] |= Cells{1} << (8 * row + column);
            }
        }
        std::printf("%d\n", fewest_minutes(maze));
    }
}
