// Writes regular expressions for characters and for runs of them.
#pragma once

#include <bitset>
#include <cstdint>
#include <string>
#include <string_view>

namespace gavel::problems::grammar {

using Letters = std::bitset<256>;

// Longer runs are left unbounded, since the original tool's regular expressions grow with their counts.
constexpr std::int64_t largest_count = 200;

// Bytes past ASCII count as letters.
[[nodiscard]] bool is_alphanumeric(char c);
[[nodiscard]] Letters letters_of(std::string_view text);
[[nodiscard]] Letters letters_between(int first, int last);

// For just this text.
[[nodiscard]] std::string literal_pattern(std::string_view text);
// For one of the letters. With bytes past ASCII it allows anything, since it would split their characters.
[[nodiscard]] std::string bracket(const Letters& letters);

// What some pieces of text, none empty, have in common. Keeps views of them.
class Pieces {
public:
    void see(std::string_view piece);

    [[nodiscard]] Letters letters() const;
    // Whether they are capitalised, or numbers with no leading zero.
    [[nodiscard]] bool has_initial() const;
    [[nodiscard]] std::string pattern() const;
    // As a part of a date or an address, a number keeps to the range seen.
    [[nodiscard]] std::string part_pattern() const;

private:
    [[nodiscard]] bool is_numeral() const;

    Letters first_, rest_;
    bool zero_leads_ = false;
    std::string_view least_, most_;
};

}  // namespace gavel::problems::grammar
