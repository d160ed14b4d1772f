// Random numbers and strings of the kinds that find mistakes.
#pragma once

#include <initializer_list>
#include <random>
#include <string>

#include "problems/grammar/language/pattern.hpp"
#include "problems/grammar/language/value.hpp"

namespace gavel::problems::grammar {

struct Range {
    Value low, high;
    [[nodiscard]] bool holds(const Value& value) const { return low <= value && value <= high; }
};

// How one command's values are drawn throughout one input.
struct Manner {
    enum class Spread { near_zero, near_top, near_bottom, anywhere, any_length, notable, extreme, rising, falling };

    Spread spread = Spread::anywhere;
    std::int64_t reach = 0;  // How near is near.
    // Characters come from a palette of so many, at even steps through the alphabet.
    std::size_t palette = 0, first = 0, step = 1;
    int sameness = 0;  // The percentage of characters that are the palette's first.
};

// Uses no distribution of the standard library, since those differ from one library to the next.
class Dice {
public:
    explicit Dice(std::uint64_t seed) : engine_{seed} {}

    std::size_t below(std::size_t count) { return engine_() % count; }
    bool percent(int chance) { return static_cast<int>(below(100)) < chance; }
    template <typename T>
    T one_of(std::initializer_list<T> options) {
        return options.begin()[below(options.size())];
    }

    // The ranges are of integers, and not empty.
    Value within(const Range& range);
    // From 0 to `most`, every number of bits as likely as another.
    std::int64_t any_size(std::int64_t most);
    Value number(const Range& range, const Manner& manner, std::int64_t round);

    Manner manner(bool small);
    // Appends a match of the pattern that is about so long.
    void spell(const Pattern& pattern, std::size_t length, const Manner& manner, std::string& text, Budget& budget);

private:
    Value near(const Range& range, const Value& centre, const Value& reach);
    Value notable(const Range& range);
    std::size_t length_within(std::size_t least, std::size_t most);

    std::mt19937_64 engine_;
};

}  // namespace gavel::problems::grammar
