// Seeded choices that come out the same with every compiler and library.
#pragma once

#include <cstdint>
#include <cstdlib>
#include <initializer_list>

#include "grid.hpp"

class Random {
public:
    // False unless `text` is a decimal number.
    bool seed(const char* text) {
        char* end = nullptr;
        state_ = std::strtoull(text, &end, 10);
        return *text >= '0' && *text <= '9' && *end == '\0';
    }

    int below(int bound) { return static_cast<int>(next() % static_cast<std::uint64_t>(bound)); }
    int between(int low, int high) { return low + below(high - low + 1); }
    bool chance(int percent) { return below(100) < percent; }
    Point point(const Grid& grid) { return {below(grid.rows), below(grid.columns)}; }

    template <typename Value>
    Value among(std::initializer_list<Value> values) {
        return values.begin()[below(static_cast<int>(values.size()))];
    }

    // An empty grid whose sides are at least `min_side` and whose area lies within the bounds.
    Grid shape(int min_side, int min_area, int max_area) {
        while (true) {
            const Grid grid{between(min_side, max_side), between(min_side, max_side)};
            if (const int area = grid.rows * grid.columns; area >= min_area && area <= max_area) {
                return grid;
            }
        }
    }

private:
    // SplitMix64.
    std::uint64_t next() {
        std::uint64_t bits = state_ += 0x9e3779b97f4a7c15;
        bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
        bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
        return bits ^ bits >> 31;
    }

    std::uint64_t state_ = 0;
};
