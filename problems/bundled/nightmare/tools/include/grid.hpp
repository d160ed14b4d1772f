// A board of at most 8 by 8 symbols.
#pragma once

constexpr int max_side = 8;

struct Point {
    int row = 0;
    int column = 0;
};

struct Grid {
    int rows = 0;
    int columns = 0;
    char cells[max_side][max_side] = {};

    char& operator[](Point at) { return cells[at.row][at.column]; }
    char operator[](Point at) const { return cells[at.row][at.column]; }

    bool contains(Point at) const { return at.row >= 0 && at.row < rows && at.column >= 0 && at.column < columns; }

    // Calls `visit` with each point, in reading order.
    template <typename Visit>
    void for_each(Visit visit) const {
        for (int row = 0; row < rows; ++row) {
            for (int column = 0; column < columns; ++column) {
                visit(Point{row, column});
            }
        }
    }

    Grid transposed() const {
        Grid result{columns, rows};
        for_each([&](Point at) { result[{at.column, at.row}] = (*this)[at]; });
        return result;
    }
};
