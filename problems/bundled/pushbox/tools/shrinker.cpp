// Reads a valid input and prints simpler valid inputs, boldest first, each followed by a NUL byte.
// Simpler means fewer cases, or else fewer cells, or else plainer terrain.
#include <cstdio>

#include "format.hpp"

namespace {

// Finer cuts come only once the list is short, which keeps the output to a few times the size of a long input.
constexpr int max_cases_cut_singly = 16;
constexpr int max_cases_edited = 4;

void offer(const Cases& cases) {
    print_cases(cases);
    std::putchar('\0');
}

void offer_only(const Cases& cases, int first, int last) {
    offer(Cases(cases.begin() + first, cases.begin() + last));
}

void offer_without(Cases cases, int first, int last) {
    cases.erase(cases.begin() + first, cases.begin() + last);
    offer(cases);
}

void offer_fewer_cases(const Cases& cases) {
    const int count = static_cast<int>(cases.size());
    if (count > 3) {
        offer_only(cases, 0, count / 2);
        offer_only(cases, count / 2, count);
        // A program that keeps state may need the two cases that the first cut parts.
        offer_only(cases, count / 4, count - count / 4);
    }
    for (int index = 0; count > 1 && count <= max_cases_cut_singly && index < count; ++index) {
        offer_only(cases, index, index + 1);
    }
    for (int parts = 4; parts <= 8 && parts < count; parts *= 2) {
        for (int part = 0; part < parts; ++part) {
            offer_without(cases, count * part / parts, count * (part + 1) / parts);
        }
    }
    for (int index = 0; count > 2 && count <= max_cases_cut_singly && index < count; ++index) {
        offer_without(cases, index, index + 1);
    }
}

// Takes a row out, after moving the pieces on it to the row `refuge`. False if that would lose a piece.
bool remove_row(Grid& grid, int row, int refuge) {
    bool moved = false;
    for (int column = 0; column < grid.columns; ++column) {
        if (const char cell = grid[{row, column}]; is_piece(cell)) {
            const Point to{refuge, column};
            if (!grid.contains(to) || is_piece(grid[to])) {
                return false;
            }
            grid[to] = cell;
            moved = true;
        }
    }
    grid.for_each([&](Point at) {
        if (at.row > row) {
            grid[{at.row - 1, at.column}] = grid[at];
        }
    });
    --grid.rows;
    return moved == (refuge != row);
}

// A `shift` of 0 removes the lines that hold no piece; -1 and 1 merge the others into a neighbour.
void add_smaller(Cases& edits, const Grid& grid, int shift) {
    for (const bool by_column : {false, true}) {
        const Grid turned = by_column ? grid.transposed() : grid;
        for (int row = turned.rows - 1; turned.rows > min_side && row >= 0; --row) {
            if (Grid smaller = turned; remove_row(smaller, row, row + shift)) {
                edits.push_back(by_column ? smaller.transposed() : smaller);
            }
        }
    }
}

void add_plainer(Cases& edits, const Grid& grid) {
    Grid without_walls = grid;
    int walls = 0;
    grid.for_each([&](Point at) {
        if (grid[at] == wall_cell) {
            without_walls[at] = floor_cell;
            ++walls;
        }
    });
    if (walls > 1) {
        edits.push_back(without_walls);
    }
    grid.for_each([&](Point at) {
        for (const char* plainer = terrain; !is_piece(grid[at]) && *plainer != grid[at]; ++plainer) {
            edits.push_back(grid);
            edits.back()[at] = *plainer;
        }
    });
}

}  // namespace

int main() {
    const Cases cases = read_cases();
    offer_fewer_cases(cases);
    if (cases.size() > max_cases_edited) {
        return 0;
    }
    for (const bool resize : {true, false}) {
        for (std::size_t index = 0; index < cases.size(); ++index) {
            Cases edits;
            if (resize) {
                for (const int shift : {0, -1, 1}) {
                    add_smaller(edits, cases[index], shift);
                }
            } else {
                add_plainer(edits, cases[index]);
            }
            Cases candidate = cases;
            for (const Grid& edit : edits) {
                candidate[index] = edit;
                offer(candidate);
            }
        }
    }
}
