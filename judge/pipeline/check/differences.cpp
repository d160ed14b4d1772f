#include "judge/pipeline/check/differences.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <span>

#include "support/spelling.hpp"
#include "support/strings.hpp"

namespace gavel::pipeline {
namespace {

constexpr std::size_t longest_compared_text = kib(16).bytes;
constexpr std::size_t most_pieces_lined_up = 200;  // That takes its square in steps.

// What stands between blanks, cut wherever letters, digits and signs meet.
struct Piece {
    enum class Sort { word, number, sign };

    Sort sort = Sort::sign;
    std::string_view text;
    Span span;
};
using Pieces = std::vector<Piece>;

bool is_blank_byte(char byte) {
    return std::isspace(static_cast<unsigned char>(byte)) != 0;
}

bool is_digit_byte(char byte) {
    return byte >= '0' && byte <= '9';
}

bool is_letter_byte(char byte) {
    return std::isalpha(static_cast<unsigned char>(byte)) != 0 || static_cast<unsigned char>(byte) > 127;
}

std::string without_blanks(std::string_view text) {
    std::string rest{text};
    std::erase_if(rest, is_blank_byte);
    return rest;
}

Piece piece_at(std::string_view text, std::size_t begin) {
    const auto end_of_run = [&](std::size_t from, bool (*belongs)(char)) {
        return static_cast<std::size_t>(std::ranges::find_if_not(text.substr(from), belongs) - text.begin());
    };
    const auto digit_at = [&](std::size_t at) { return at < text.size() && is_digit_byte(text[at]); };
    Piece piece{.span = {begin, begin + 1}};
    if (is_letter_byte(text[begin])) {
        piece = {.sort = Piece::Sort::word, .span = {begin, end_of_run(begin, is_letter_byte)}};
    } else if (digit_at(begin) || (text[begin] == '-' && digit_at(begin + 1) && !digit_at(begin - 1))) {
        const std::size_t point = end_of_run(begin + 1, is_digit_byte);
        const bool has_decimals = digit_at(point + 1) && text[point] == '.';
        piece = {.sort = Piece::Sort::number,
                 .span = {begin, has_decimals ? end_of_run(point + 1, is_digit_byte) : point}};
    }
    return piece;
}

Pieces pieces_of(std::string_view text, bool single_bytes) {
    Pieces pieces;
    for (std::size_t at = 0; at < text.size();) {
        if (is_blank_byte(text[at])) {
            ++at;
            continue;
        }
        Piece& piece = pieces.emplace_back(single_bytes ? Piece{.span = {at, at + 1}} : piece_at(text, at));
        piece.text = piece.span.in(text);
        at = piece.span.end;
    }
    return pieces;
}

Difference::Kind kind_of_numbers(std::string_view found, std::string_view wanted) {
    using enum Difference::Kind;
    const auto places = [](std::string_view number) {
        return number.size() - std::min(number.find('.'), number.size() - 1) - 1;
    };
    const auto digits = [](std::string_view number) {
        return number.substr(std::min(number.find_first_not_of("-0"), number.size()));
    };
    if (places(found) == places(wanted)) {
        return digits(found) != digits(wanted)                     ? value
               : found.starts_with('-') == wanted.starts_with('-') ? leading_zeros
                                                                   : minus;
    }
    // A whole number may equal a rounded one by chance, or by a division that drops the rest.
    const std::size_t fewer = std::min(places(found), places(wanted));
    const double rounding = fewer == 0 ? 0 : 0.5 * std::pow(10.0, -static_cast<double>(fewer)) * (1 + 1e-6);
    const double distance = std::abs(number_in(found).value_or(NAN) - number_in(wanted).value_or(NAN));
    return distance <= rounding ? decimals : value;
}

// Empty for two pieces that cannot stand for each other.
std::optional<Difference::Kind> kind_of_pair(const Piece& found, const Piece& wanted) {
    if (found.sort != wanted.sort || found.sort == Piece::Sort::sign) {
        return std::nullopt;
    }
    if (found.sort == Piece::Sort::number) {
        return kind_of_numbers(found.text, wanted.text);
    }
    if (found.text.size() == wanted.text.size() && lower_case(found.text) == lower_case(wanted.text)) {
        return Difference::Kind::letter_case;
    }
    return is_misspelling(found.text, wanted.text) ? std::optional{Difference::Kind::spelling} : std::nullopt;
}

// Numbers weigh most, since they are mostly the answer, and the words around them mostly not.
int worth_of_pair(const Piece& found, const Piece& wanted) {
    const int weight = found.sort == Piece::Sort::number ? 2 : 1;
    if (found.text == wanted.text) {
        return 3 * weight;
    }
    const auto kind = kind_of_pair(found, wanted);
    return !kind ? 0 : kind == Difference::Kind::value ? weight : 2 * weight;
}

using Pairs = std::vector<std::pair<Piece, Piece>>;

// Of equally good ways it takes the later pieces, since a prompt comes before the answer.
Pairs best_pairs(std::span<const Piece> found, std::span<const Piece> wanted) {
    std::vector best(found.size() + 1, std::vector<int>(wanted.size() + 1));
    for (std::size_t i = 1; i <= found.size(); ++i) {
        for (std::size_t j = 1; j <= wanted.size(); ++j) {
            best[i][j] = std::max(
                {best[i - 1][j], best[i][j - 1], best[i - 1][j - 1] + worth_of_pair(found[i - 1], wanted[j - 1])});
        }
    }
    Pairs pairs;
    for (std::size_t i = found.size(), j = wanted.size(); i > 0 && j > 0;) {
        const int worth = worth_of_pair(found[i - 1], wanted[j - 1]);
        if (worth > 0 && best[i][j] == best[i - 1][j - 1] + worth) {
            pairs.emplace_back(found[--i], wanted[--j]);
        } else {
            --(best[i][j] == best[i - 1][j] ? i : j);
        }
    }
    std::ranges::reverse(pairs);
    return pairs;
}

// The pieces that stand for each other. Empty when there are too many to tell.
std::optional<Pairs> lined_up(std::span<const Piece> found, std::span<const Piece> wanted) {
    Pairs pairs;
    const auto is_long = [&] { return std::max(found.size(), wanted.size()) > most_pieces_lined_up; };
    while (!found.empty() && !wanted.empty() &&
           (found.front().text == wanted.front().text || (is_long() && found.size() == wanted.size()))) {
        if (worth_of_pair(found.front(), wanted.front()) > 0) {
            pairs.emplace_back(found.front(), wanted.front());
        }
        found = found.subspan(1);
        wanted = wanted.subspan(1);
    }
    if (is_long()) {
        return std::nullopt;
    }
    std::ranges::copy(best_pairs(found, wanted), std::back_inserter(pairs));
    return pairs;
}

// Takes off both ends what the two sides have in common, as far as `may_go` allows.
Difference narrowed(Difference difference, std::string_view output, std::string_view answer, bool (*may_go)(char)) {
    auto& [kind, found, wanted] = difference;
    const auto goes = [&](std::size_t in_output, std::size_t in_answer) {
        return !found.empty() && !wanted.empty() && output[in_output] == answer[in_answer] && may_go(output[in_output]);
    };
    for (; goes(found.begin, wanted.begin); ++found.begin) {
        ++wanted.begin;
    }
    for (; goes(found.end - 1, wanted.end - 1); --found.end) {
        --wanted.end;
    }
    return difference;
}

// Of what lies between two pairs.
Difference::Kind kind_of_gap(std::string_view found, std::string_view wanted) {
    using enum Difference::Kind;
    const auto has = [](std::string_view text, bool (*is_such)(char)) { return std::ranges::any_of(text, is_such); };
    if (has(wanted, is_digit_byte) ||
        (has(found, is_digit_byte) && (!has(found, is_letter_byte) || has(wanted, is_letter_byte)))) {
        return value;
    }
    if (has(found, is_letter_byte) || has(wanted, is_letter_byte)) {
        return words;
    }
    if (!trimmed(found).empty() || !trimmed(wanted).empty()) {
        return punctuation;
    }
    return std::ranges::count(found, '\n') == std::ranges::count(wanted, '\n') ? spacing : line_breaks;
}

}  // namespace

std::vector<Difference> differences_between(const ComparisonRules& rules, std::string_view output,
                                            std::string_view answer) {
    if (std::max(output.size(), answer.size()) > longest_compared_text) {
        return {};
    }
    // Then a missing blank may have joined two numbers into one.
    const bool only_blanks = without_blanks(output) == without_blanks(answer);
    auto pairs = lined_up(pieces_of(output, only_blanks), pieces_of(answer, only_blanks));
    if (!pairs) {
        return {};
    }
    pairs->emplace_back(Piece{.span = {output.size(), output.size()}}, Piece{.span = {answer.size(), answer.size()}});

    std::vector<Difference> differences;
    const auto add = [&](const Difference& one) {
        const std::string_view found = one.output.in(output);
        if (found != one.answer.in(answer) &&
            !Comparison::accepts(
                rules, std::string{answer}.replace(one.answer.begin, one.answer.end - one.answer.begin, found),
                answer)) {
            differences.push_back(one);
        }
    };
    Difference last;
    for (const auto& [found, wanted] : *pairs) {
        Difference gap{.output = {last.output.end, found.span.begin}, .answer = {last.answer.end, wanted.span.begin}};
        gap.kind = kind_of_gap(gap.output.in(output), gap.answer.in(answer));
        add(narrowed(gap, output, answer, is_blank_byte));
        last = {kind_of_pair(found, wanted).value_or(Difference::Kind::value), found.span, wanted.span};
        add(last);
    }
    return differences;
}

Marks marks_for(const std::vector<Difference>& differences, std::string_view output, std::string_view answer) {
    const auto is_whole_character = [](char byte) { return static_cast<unsigned char>(byte) <= 127; };
    Marks marks;
    for (Difference one : differences) {
        if (one.kind != Difference::Kind::value && one.kind != Difference::Kind::words) {
            one = narrowed(one, output, answer, is_whole_character);
        }
        marks.output.push_back(one.output);
        marks.answer.push_back(one.answer);
    }
    return marks;
}

}  // namespace gavel::pipeline
