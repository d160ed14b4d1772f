// The parts of a frame that every picture has: the caption, the card, the board and the strip below it.
// A frame paints its own background, so it reads the same on a light page and a dark one.
#pragma once

#include <cstdio>
#include <cstring>

#include "format.hpp"

// The centre of a cell is at 40 times its column and row.
constexpr int cell_size = 40;

inline int x_of(Point at) {
    return at.column * cell_size;
}

inline int y_of(Point at) {
    return at.row * cell_size;
}

struct Phrase {
    const char* english;
    const char* simplified;
    const char* traditional;

    const char* in(const char* language) const {
        return std::strcmp(language, "zh-CN") == 0   ? simplified
               : std::strcmp(language, "zh-TW") == 0 ? traditional
                                                     : english;
    }
};

// Places the shape that `definitions` gave this id on a cell.
inline void draw(const char* id, Point at) {
    std::printf(R"(<use href="#%s" x="%d" y="%d"/>)", id, x_of(at), y_of(at));
}

inline void begin_frame(const Grid& grid, const char* caption, const char* definitions) {
    constexpr int min_width = 144;
    const int board_width = grid.columns * cell_size + 24;
    const int width = board_width < min_width ? min_width : board_width;
    const int height = grid.rows * cell_size + 54;
    const int left = ((grid.columns - 1) * cell_size - width) / 2;
    std::printf(R"(<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="%d -32 %d %d" )"
                R"(font-family="sans-serif" font-weight="700" text-anchor="middle" stroke-linecap="round" )"
                R"(stroke-linejoin="round"><title>%s</title><defs>%s</defs>)"
                R"(<rect x="%d" y="-32" width="%d" height="%d" rx="12" fill="#283247"/>)",
                width, height, left, width, height, caption, definitions, left, width, height);
    // A thick round stroke gives every tile of one path its rounded corners.
    for (const bool walls : {false, true}) {
        const char* const colour = walls ? "#46536e" : "#f4efe4";
        std::printf(R"(<path fill="%s" stroke="%s" stroke-width="8" d=")", colour, colour);
        grid.for_each([&](Point at) {
            if ((grid[at] == wall_cell) == walls) {
                std::printf("M%d %dh30v30h-30z", x_of(at) - 15, y_of(at) - 15);
            }
        });
        std::printf(R"("/>)");
    }
}

// What is drawn from here to the end of the frame is placed around the middle of the strip.
inline void begin_strip(const Grid& grid) {
    std::printf(R"svg(<g transform="translate(%d %d)">)svg", (grid.columns - 1) * cell_size / 2, grid.rows * cell_size);
}

inline void end_frame() {
    std::printf("</g></svg>%c", '\0');
}

inline void end_case() {
    std::putchar('\0');
}
