#include "problems/grammar/infer/pieces.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <vector>

#include "problems/grammar/language/value.hpp"

namespace gavel::problems::grammar {
namespace {

std::string repeats(std::int64_t least, std::int64_t most) {
    if (most > largest_count) {
        return least > 0 ? "+" : "*";
    }
    return least != most ? fmt::format("{{{},{}}}", least, most) : most == 1 ? "" : fmt::format("{{{}}}", most);
}

// The strings of digits from `low` to `high`, which are equally long.
std::string digits_between(const std::string& low, const std::string& high) {
    if (low == high) {
        return low;
    }
    const std::string zeros(low.size() - 1, '0'), nines(low.size() - 1, '9');
    if (low[0] == high[0]) {
        return low[0] + digits_between(low.substr(1), high.substr(1));
    }
    const bool from_zero = low.ends_with(zeros), to_nine = high.ends_with(nines);
    std::vector<std::string> options;
    if (!from_zero) {
        options.push_back(low[0] + digits_between(low.substr(1), nines));
    }
    if (const int first = low[0] + !from_zero, last = high[0] - !to_nine; first <= last) {
        options.push_back(bracket(letters_between(first, last)) +
                          (zeros.empty() ? "" : "[0-9]" + repeats(std::ssize(zeros), std::ssize(zeros))));
    }
    if (!to_nine) {
        options.push_back(high[0] + digits_between(zeros, high.substr(1)));
    }
    return options.size() == 1 ? options[0] : fmt::format("({})", fmt::join(options, "|"));
}

}  // namespace

bool is_alphanumeric(char c) {
    return is_digit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c & 0x80) != 0;
}

std::string literal_pattern(std::string_view text) {
    std::string pattern;
    for (const char c : text) {
        pattern +=
            std::string_view{".[\\()*+?{|^$"}.find(c) == std::string::npos ? std::string{c} : std::string{'\\', c};
    }
    return pattern;
}

Letters letters_of(std::string_view text) {
    Letters letters;
    for (const char c : text) {
        letters[static_cast<unsigned char>(c)] = true;
    }
    return letters;
}

Letters letters_between(int first, int last) {
    return Letters{}.set() >> (255 - (last - first)) << first;
}

std::string bracket(const Letters& letters) {
    if ((letters >> 128).any()) {
        return letters[' '] ? "[^\n]" : "[^ \n]";
    }
    if (letters.count() == 1) {
        return literal_pattern(std::string{static_cast<char>(255 - letters.to_string().find('1'))});
    }
    std::string text = letters[']'] ? "]" : "";
    for (int c = 0; c < 128; ++c) {
        int last = c;
        while (letters[c] && is_alphanumeric(static_cast<char>(last)) && last < 'z' && letters[last + 1] &&
               is_alphanumeric(static_cast<char>(last + 1))) {
            ++last;
        }
        if (last >= c + 2) {
            text += {static_cast<char>(c), '-', static_cast<char>(last)};
            c = last;
        } else if (letters[c] && std::string_view{"]^-"}.find(static_cast<char>(c)) == std::string::npos) {
            text += static_cast<char>(c);
        }
    }
    if (text.empty() && letters['^']) {
        return "[-^]";
    }
    return fmt::format("[{}{}{}]", text, letters['^'] ? "^" : "", letters['-'] ? "-" : "");
}

void Pieces::see(std::string_view piece) {
    first_[static_cast<unsigned char>(piece[0])] = true;
    for (const char c : piece.substr(1)) {
        rest_[static_cast<unsigned char>(c)] = true;
    }
    zero_leads_ = zero_leads_ || (piece[0] == '0' && piece.size() > 1);
    const auto before = [](std::string_view a, std::string_view b) {
        return std::pair{a.size(), a} < std::pair{b.size(), b};
    };
    least_ = least_.empty() ? piece : std::min(least_, piece, before);
    most_ = std::max(most_, piece, before);
}

Letters Pieces::letters() const {
    return first_ | rest_;
}
bool Pieces::is_numeral() const {
    return (letters() & ~letters_between('0', '9')).none();
}
bool Pieces::has_initial() const {
    const Letters capitals = letters_between('A', 'Z');
    return rest_.any() && (is_numeral() ? !zero_leads_ && rest_['0']
                                        : (first_ & ~capitals).none() && (rest_ & letters_between('a', 'z')).any());
}

std::string Pieces::pattern() const {
    const std::int64_t shortest = std::ssize(least_), longest = std::ssize(most_);
    if (!has_initial()) {
        return bracket(letters()) + repeats(shortest, longest);
    }
    // The largest of long numbers is mostly a power of ten, and nothing else may be that long.
    const bool power = is_numeral() && most_[0] == '1' && most_.find_first_not_of('0', 1) == std::string::npos &&
                       shortest < longest && longest <= largest_count;
    const std::string usual =
        bracket(first_ & ~letters_of("0")) + bracket(rest_) + repeats(shortest - 1, longest - 1 - power);
    return first_['0'] || power ? fmt::format("({}{}{})", usual, first_['0'] ? "|0" : "",
                                              power ? "|10" + repeats(longest - 1, longest - 1) : "")
                                : usual;
}

std::string Pieces::part_pattern() const {
    constexpr std::size_t digits_of_a_year = 4;  // No other part is longer.
    if (!is_numeral() || most_.size() > digits_of_a_year || (zero_leads_ && least_.size() < most_.size())) {
        return pattern();
    }
    std::vector<std::string> options;
    for (std::size_t width = least_.size(); width <= most_.size(); ++width) {
        options.push_back(
            digits_between(width == least_.size() ? std::string{least_} : "1" + std::string(width - 1, '0'),
                           width == most_.size() ? std::string{most_} : std::string(width, '9')));
    }
    return options.size() == 1 ? options[0] : fmt::format("({})", fmt::join(options, "|"));
}

}  // namespace gavel::problems::grammar
