#include "judge/explain/text/cuts.hpp"

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <optional>
#include <span>

namespace gavel::explain {
namespace {

// Finer cuts wait until the input is short.
constexpr std::size_t most_parts = 16;
constexpr std::size_t most_lines_cut_singly = 32;
constexpr std::size_t most_tokens_edited = 200;
constexpr std::size_t longest_case_in_lines = 12;
constexpr std::size_t most_counts_in_a_line = 3;

struct Piece {
    std::size_t begin = 0;
    std::size_t end = 0;
    std::optional<std::int64_t> number;
};

struct InputLine {
    Piece whole;  // With its line end.
    std::vector<Piece> tokens;
};

std::vector<InputLine> lines_and_tokens(std::string_view input) {
    std::vector<InputLine> lines;
    for (std::size_t begin = 0; begin < input.size();) {
        const std::size_t end = std::min(input.find('\n', begin), input.size() - 1) + 1;
        InputLine& line = lines.emplace_back(InputLine{.whole = {begin, end}});
        const std::string_view so_far = input.substr(0, end);
        for (std::size_t at = begin; (at = so_far.find_first_not_of(" \t\r\n", at)) < end;) {
            Piece token{at, std::min(so_far.find_first_of(" \t\r\n", at), end)};
            std::int64_t value = 0;
            const auto [last, error] = std::from_chars(input.data() + at, input.data() + token.end, value);
            if (error == std::errc{} && last == input.data() + token.end) {
                token.number = value;
            }
            line.tokens.push_back(token);
            at = token.end;
        }
        begin = end;
    }
    return lines;
}

// Calls `offer(first, count)` for halves, then quarters, and so on.
template <typename Offer>
void for_each_run(std::size_t size, const Offer& offer) {
    for (std::size_t count = (size + 1) / 2; count > 0 && count * most_parts * 2 >= size; count /= 2) {
        for (std::size_t end = size; end > 0; end -= std::min(count, end)) {
            offer(end - std::min(count, end), std::min(count, end));
        }
    }
}

void add_with_count_lowered(std::vector<Cut>& cuts, const InputLine& header, const Replacement& removal,
                            std::size_t by) {
    for (const Piece& token : std::span{header.tokens}.first(std::min(header.tokens.size(), most_counts_in_a_line))) {
        const auto step = static_cast<std::int64_t>(by);
        if (token.end <= removal.begin && token.number >= step) {
            cuts.push_back({{token.begin, token.end, std::to_string(*token.number - step)}, removal});
        }
    }
}

void add_line_cuts(std::vector<Cut>& cuts, const std::vector<InputLine>& lines) {
    const auto removal = [&](std::size_t first, std::size_t count) {
        return Replacement{lines[first].whole.begin, lines[first + count - 1].whole.end, ""};
    };
    for_each_run(lines.size(), [&](std::size_t first, std::size_t count) {
        cuts.push_back({removal(first, count)});
        add_with_count_lowered(cuts, lines.front(), removal(first, count), count);
        if (first > 1) {
            add_with_count_lowered(cuts, lines[first - 1], removal(first, count), count);
        }
    });
    // One case of several lines, counted at the top or not at all. In a long input only the first or the last.
    for (std::size_t count = 2; count <= longest_case_in_lines; ++count) {
        for (std::size_t first = 0; first + count <= lines.size(); ++first) {
            if (lines.size() <= most_lines_cut_singly || first <= 1 || first + count == lines.size()) {
                cuts.push_back({removal(first, count)});
                add_with_count_lowered(cuts, lines.front(), removal(first, count), 1);
            }
        }
    }
}

void add_token_cuts(std::vector<Cut>& cuts, const std::vector<InputLine>& lines, std::size_t index) {
    const std::vector<Piece>& tokens = lines[index].tokens;
    for_each_run(tokens.size() > 1 ? tokens.size() : 0, [&](std::size_t first, std::size_t count) {
        const Replacement removal = first == 0 ? Replacement{tokens[0].begin, tokens[count].begin, ""}
                                               : Replacement{tokens[first - 1].end, tokens[first + count - 1].end, ""};
        for (std::size_t back = 0; back <= std::min<std::size_t>(index, 1); ++back) {
            add_with_count_lowered(cuts, lines[index - back], removal, count);
        }
        if (index > 1) {
            add_with_count_lowered(cuts, lines.front(), removal, count);
        }
        cuts.push_back({removal});
    });
}

void add_smaller_tokens(std::vector<Cut>& cuts, const InputLine& line) {
    for (const Piece& token : line.tokens) {
        if (token.number) {
            for (std::int64_t step = *token.number; step != 0; step /= 2) {
                cuts.push_back({{token.begin, token.end, std::to_string(*token.number - step)}});
            }
        } else if (const std::size_t size = token.end - token.begin; size > 1) {
            for_each_run(size, [&](std::size_t first, std::size_t count) {
                cuts.push_back({{token.begin + first, token.begin + first + count, ""}});
            });
        }
    }
}

}  // namespace

std::vector<Cut> generic_cuts(std::string_view input) {
    const std::vector<InputLine> lines = lines_and_tokens(input);
    std::vector<Cut> cuts;
    add_line_cuts(cuts, lines);
    std::size_t tokens = 0;
    for (std::size_t i = 0; i < lines.size(); ++i) {
        tokens += lines[i].tokens.size();
        if (lines.size() <= most_lines_cut_singly) {
            add_token_cuts(cuts, lines, i);
        }
    }
    for (std::size_t i = 0; i < lines.size() && tokens <= most_tokens_edited; ++i) {
        add_smaller_tokens(cuts, lines[i]);
    }
    return cuts;
}

std::string apply_cut(std::string_view text, const Cut& cut) {
    std::string result;
    std::size_t kept = 0;
    for (const Replacement& replacement : cut) {
        result += text.substr(kept, replacement.begin - kept);
        result += replacement.text;
        kept = replacement.end;
    }
    return result += text.substr(kept);
}

std::string without_last_line_end(std::string input) {
    if (input.ends_with('\n')) {
        input.pop_back();
    }
    return input;
}

}  // namespace gavel::explain
