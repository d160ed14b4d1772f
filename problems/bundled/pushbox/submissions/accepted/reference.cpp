// Breadth-first search with three savings over the textbook one:
// - the boxes are unlabelled, so a placing of them is one set of cells;
// - all the player's positions beside one placing are one 64-bit word, and walk together;
// - no box is pushed onto a dead square, from which it could reach no hole even if it were alone.
#include <cstdint>
#include <cstdio>

namespace {

// A set of cells, with bit 8 * row + column for a cell.
using Cells = std::uint64_t;

constexpr int placings = 64 * 63 * 62 / 6;
constexpr Cells left_edge = 0x0101010101010101;

struct Warehouse {
    Cells open, player, boxes, holes;
};

struct Positions {
    Cells boxes, players;
};

// The player's cells beside one placing: all so far, and those that the move in progress has found.
struct Record {
    Cells seen, fresh;
};

Record records[placings];
Record* touched[placings];
int touched_count;
Cells found[placings];
int found_count;
Positions frontier[placings];

// Ways 0 to 3 are up, down, left and right, so `way ^ 1` is the opposite one.
Cells shifted(Cells cells, int way) {
    switch (way) {
        case 0:
            return cells >> 8;
        case 1:
            return cells << 8;
        case 2:
            return (cells & ~left_edge) >> 1;
        default:
            return (cells << 1) & ~left_edge;
    }
}

// Numbers the placings from 0 by the combinatorial number system.
Record& record_of(Cells boxes) {
    const int low = __builtin_ctzll(boxes);
    const int middle = __builtin_ctzll(boxes & (boxes - 1));
    const int high = 63 - __builtin_clzll(boxes);
    return records[low + middle * (middle - 1) / 2 + high * (high - 1) * (high - 2) / 6];
}

// The cells to which a lone box can be pulled from a hole.
Cells live_squares(const Warehouse& house) {
    Cells live = house.holes;
    for (Cells before = 0; before != live;) {
        before = live;
        for (int way = 0; way < 4; ++way) {
            live |= shifted(live, way) & house.open & shifted(house.open, way ^ 1);
        }
    }
    return live;
}

void reach(Cells boxes, Cells players) {
    Record& record = record_of(boxes);
    players &= ~record.seen;
    if (players == 0) {
        return;
    }
    if (record.seen == 0) {
        touched[touched_count++] = &record;
    }
    if (record.fresh == 0) {
        found[found_count++] = boxes;
    }
    record.seen |= players;
    record.fresh |= players;
}

void expand(Positions from, Cells open, Cells live) {
    Cells walked = 0;
#pragma GCC unroll 4
    for (int way = 0; way < 4; ++way) {
        const Cells stepped = shifted(from.players, way);
        walked |= stepped;
        Cells pushed = stepped & from.boxes & shifted(live & ~from.boxes, way ^ 1);
        for (; pushed != 0; pushed &= pushed - 1) {
            const Cells box = pushed & -pushed;
            reach(from.boxes ^ box ^ shifted(box, way), box);
        }
    }
    reach(from.boxes, walked & open & ~from.boxes);
}

int fewest_moves(const Warehouse& house) {
    const Cells live = live_squares(house);
    if (house.boxes & ~live) {
        return -1;
    }
    while (touched_count > 0) {
        *touched[--touched_count] = Record{};
    }
    found_count = 0;
    reach(house.boxes, house.player);
    for (int moves = 0; found_count > 0; ++moves) {
        if (record_of(house.holes).seen != 0) {
            return moves;
        }
        const int size = found_count;
        for (int index = 0; index < size; ++index) {
            Record& record = record_of(found[index]);
            frontier[index] = {found[index], record.fresh};
            record.fresh = 0;
        }
        found_count = 0;
        for (int index = 0; index < size; ++index) {
            expand(frontier[index], house.open, live);
        }
    }
    return -1;
}

}  // namespace

int main() {
    int rows = 0;
    int columns = 0;
    while (std::scanf("%d%d", &rows, &columns) == 2) {
        Warehouse house{};
        char line[16];
        for (int row = 0; row < rows && std::scanf("%15s", line) == 1; ++row) {
            for (int column = 0; column < columns; ++column) {
                const Cells cell = Cells{1} << (8 * row + column);
                house.open |= line[column] != '#' ? cell : 0;
                house.player |= line[column] == 'X' ? cell : 0;
                house.boxes |= line[column] == '*' ? cell : 0;
                house.holes |= line[column] == '@' ? cell : 0;
            }
        }
        std::printf("%d\n", fewest_moves(house));
    }
}
