#include <fmt/ranges.h>

#include <algorithm>
#include <bitset>
#include <map>
#include <ranges>

#include "problems/grammar/infer/rules.hpp"
#include "problems/grammar/language/value.hpp"
#include "support/refusal.hpp"

namespace gavel::problems::grammar {
namespace {

using Letters = std::bitset<256>;
using Words = std::vector<std::string_view>;

// The original tool's regular expressions grow with their counts.
constexpr std::int64_t largest_count = 200;
constexpr std::string_view openers = "([{", closers = ")]}";

bool is_alphanumeric(char c) {
    return is_digit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c & 0x80) != 0;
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

// With bytes past ASCII it allows anything, since a bracket expression would split their characters.
std::string bracket(const Letters& letters) {
    if ((letters >> 128).any()) {
        return letters[' '] ? "[^\n]" : "[^ \n]";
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
        return letters['-'] ? "[-^]" : "\\^";
    }
    return fmt::format("[{}{}{}]", text, letters['^'] ? "^" : "", letters['-'] ? "-" : "");
}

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

// What some pieces of text, none empty, have in common.
class Pieces {
public:
    void see(std::string_view piece) {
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

    [[nodiscard]] Letters letters() const { return first_ | rest_; }
    [[nodiscard]] bool is_numeral() const { return (letters() & ~letters_between('0', '9')).none(); }
    // Whether they are capitalised, or numbers with no leading zero.
    [[nodiscard]] bool has_initial() const {
        const Letters capitals = letters_between('A', 'Z');
        return rest_.any() && (is_numeral() ? !zero_leads_ && rest_['0']
                                            : (first_ & ~capitals).none() && (rest_ & letters_between('a', 'z')).any());
    }

    [[nodiscard]] std::string pattern() const {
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

    // As a part of a date or an address.
    [[nodiscard]] std::string part_pattern() const {
        if (!is_numeral() || most_.size() > 4 || (zero_leads_ && least_.size() < most_.size())) {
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

private:
    Letters first_, rest_;
    bool zero_leads_ = false;
    std::string_view least_, most_;
};

// Takes a run of digits, a run of letters, or one other character.
std::string_view take_run(std::string_view& text) {
    const auto alike = [&](char c) { return is_alphanumeric(c) && is_digit(c) == is_digit(text[0]); };
    const std::size_t length = is_alphanumeric(text[0]) ? std::ranges::find_if_not(text, alike) - text.begin() : 1;
    return std::exchange(text, text.substr(length)).substr(0, length);
}

// For words that all have the same runs in the same order, such as 12:30 or e4.
std::optional<std::string> skeleton_pattern(const Words& words) {
    const auto kind = [](char c) { return is_digit(c) ? 0 : is_alphanumeric(c) ? 1 : 2; };
    std::vector<std::pair<int, Pieces>> runs;
    for (const std::string_view& word : words) {
        std::size_t count = 0;
        for (std::string_view rest = word; !rest.empty() && count <= 16; ++count) {
            if (&word == words.data()) {
                runs.emplace_back(kind(rest[0]), Pieces{});
            }
            if (count == runs.size() || runs[count].first != kind(rest[0])) {
                return std::nullopt;
            }
            runs[count].second.see(take_run(rest));
        }
        if (count != runs.size() || count > 16) {
            return std::nullopt;
        }
    }
    if (runs.size() < 2 || words.size() < 2 ||
        std::ranges::all_of(runs, [](const auto& run) { return run.first == 2; })) {
        return std::nullopt;
    }
    std::string pattern;
    for (const auto& run : runs) {
        pattern += run.second.part_pattern();
    }
    return pattern;
}

// For pieces with one separator between each two, such as the words of a sentence or the terms of a sum.
std::optional<std::string> separated_pattern(const Words& words, const Letters& separators) {
    Pieces pieces;
    for (const std::string_view word : words) {
        for (std::size_t begin = 0, end = 0; begin <= word.size(); begin = ++end) {
            while (end < word.size() && !separators[static_cast<unsigned char>(word[end])]) {
                ++end;
            }
            if (end == begin) {
                return std::nullopt;
            }
            pieces.see(word.substr(begin, end - begin));
        }
    }
    return fmt::format("{0}({1}{0})*", pieces.pattern(), bracket(separators));
}

bool is_balanced(std::string_view word) {
    std::string open;
    for (const char c : word) {
        if (openers.find(c) != std::string::npos) {
            open += closers[openers.find(c)];
        } else if (closers.find(c) != std::string::npos) {
            if (!open.ends_with(c)) {
                return false;
            }
            open.pop_back();
        }
    }
    return open.empty();
}

// Balanced brackets to a small depth, since a regular expression cannot count.
std::string balanced_pattern(const Letters& letters) {
    std::string inner;
    for (std::size_t depth = letters.count() > 2 ? 3 : 8; depth > 0; --depth) {
        std::vector<std::string> pairs;
        for (std::size_t kind = 0; kind < openers.size(); ++kind) {
            if (letters[static_cast<unsigned char>(openers[kind])]) {
                pairs.push_back(literal_pattern(openers.substr(kind, 1)) + inner +
                                literal_pattern(closers.substr(kind, 1)));
            }
        }
        inner = fmt::format("({})*", fmt::join(pairs, "|"));
    }
    return inner;
}

// Free text is prose. Lines full of numbers have a structure that was not found.
void check_is_prose(const Words& lines) {
    std::size_t words = 0, numbers = 0, numeric_lines = 0;
    for (std::string_view line : lines) {
        const std::size_t other = words - numbers, before = words;
        for (; !line.empty(); ++words) {
            numbers += looks_numeric(take_word(line));
        }
        numeric_lines += words > before && words - numbers == other;
    }
    if (numbers * 3 > words || numeric_lines * 3 > lines.size()) {
        throw bad_input("The tests have lines of numbers whose layout is not clear.");
    }
}

void describe_words(FieldFacts& facts, const Words& words, bool may_be_grid) {
    Pieces whole;
    std::ranges::for_each(words, [&](std::string_view word) { whole.see(word); });
    const Letters letters = whole.letters(), brackets = letters_of("()[]{}");
    const Letters punctuation = letters & ~(letters_between('0', '9') | letters_between('A', 'Z') |
                                            letters_between('a', 'z') | letters_between(128, 255));
    const bool balanced = (letters & brackets).any() && !may_be_grid && std::ranges::all_of(words, is_balanced);
    std::optional<std::string> pattern = may_be_grid || letters[' '] ? std::nullopt : skeleton_pattern(words);
    if (balanced && (letters & ~brackets).none()) {
        facts.generated_pattern = balanced_pattern(letters);
        pattern.reset();
    } else if (balanced && !pattern && (letters & letters_between('a', 'z')).count() < 20) {
        throw bad_input("The tests hold expressions with brackets, which a grammar cannot describe.");
    }
    for (const Letters& separators : {punctuation, letters & letters_of(" ")}) {
        pattern = pattern || may_be_grid || separators.none() ? pattern : separated_pattern(words, separators);
    }
    if (!pattern && letters[' ']) {
        const bool indented = std::ranges::any_of(words, [](std::string_view word) { return word[0] == ' '; });
        const std::string solid = bracket(letters & ~letters_of(" "));
        pattern = fmt::format(fmt::runtime(indented ? "{1}*{0}" : "{0}({1}*{0})?"), solid, bracket(letters));
    }
    if (!pattern && !whole.has_initial()) {
        facts.alphabet = bracket(letters);
    }
    facts.pattern_bounds_length = !pattern && facts.seen.high <= largest_count && facts.generated_pattern.empty();
    facts.pattern = pattern.value_or(whole.pattern());
    if (const Letters ascii = letters & letters_between('!', '~'); (letters >> 128).any()) {
        if (ascii.count() < 10) {
            throw bad_input("The tests hold text that is not ASCII, which a grammar cannot describe.");
        }
        facts.generated_pattern = fmt::format(fmt::runtime(letters[' '] ? "{0}+( {0}+)*" : "{0}+"), bracket(ascii));
        facts.pattern_bounds_length = false;
    }
}

void find_pattern(const Table& table, Node& field, bool is_tag) {
    FieldFacts& facts = field.facts;
    const bool sized = equal_bound(facts) && facts.seen.high > 1;
    const auto vocabulary = facts.seen.high > 1 && !(sized && facts.seen.low < facts.seen.high)
                                ? vocabulary_of(table, field)
                                : std::nullopt;
    Words words;
    for (std::size_t row = 0; row < field.values.size(); ++row) {
        if (field.values[row] > 0) {
            words.push_back(table.word(field, row));
        }
    }
    if (is_tag || words.empty()) {
        return;
    }
    if (field.kind == Node::Kind::text) {
        check_is_prose(words);
    }
    const std::string keywords =
        vocabulary ? fmt::format("{}", fmt::join(vocabulary->quotable | std::views::transform(literal_pattern), "|"))
                   : "";
    if (vocabulary && vocabulary->withheld == 0) {
        facts.pattern = keywords;
        facts.pattern_bounds_length = true;
        return;
    }
    describe_words(facts, words, sized);
    if (facts.seen.low == 0) {
        facts.pattern = fmt::format("({})?", facts.pattern);
    }
    if (sized && !facts.alphabet.empty()) {
        facts.pattern = facts.alphabet + (facts.seen.low == 0 ? "*" : "+");
    }
    if (vocabulary && vocabulary->quotable.size() >= 2) {
        facts.generated_pattern = keywords;
        facts.alphabet.clear();
    }
}

}  // namespace

std::string literal_pattern(std::string_view text) {
    std::string pattern;
    for (const char c : text) {
        pattern +=
            std::string_view{".[\\()*+?{|^$"}.find(c) == std::string::npos ? std::string{c} : std::string{'\\', c};
    }
    return pattern;
}

std::optional<Vocabulary> vocabulary_of(const Table& table, const Node& field) {
    constexpr std::size_t most_words = 32, longest_word = 24;
    struct Use {
        std::size_t times = 0, first_test = 0;
        bool known = false;
    };
    std::map<std::string_view, Use> uses;
    for (std::size_t row = 0; row < field.values.size(); ++row) {
        const std::string_view word = table.word(field, row);
        const std::size_t test = table.test_of(field, row);
        Use& use = uses.try_emplace(word, Use{.first_test = test}).first->second;
        ++use.times;
        use.known = use.known || table.is_sample(test) || test != use.first_test || word.size() <= 2;
        if (uses.size() > most_words || word.size() > longest_word) {
            return std::nullopt;
        }
    }
    Vocabulary vocabulary;
    std::size_t lone = 0;
    for (const auto& [word, use] : uses) {
        lone += use.times == 1;
        if (use.known || (table.tests() == 1 && use.times >= 5 && uses.size() <= 6)) {
            vocabulary.quotable.push_back(word);
        } else {
            ++vocabulary.withheld;
        }
    }
    // The share of words seen once estimates the chance that the next word is a new one.
    return lone * 3 <= field.values.size() ? std::optional{vocabulary} : std::nullopt;
}

void find_patterns(Table& table) {
    for (Node* line : table.nodes()) {
        const bool tagged = line->row && line->row->tail == Row::Tail::tagged;
        for (Node* field : line->children) {
            if (field->is_word()) {
                find_pattern(table, *field, tagged);
            }
        }
    }
}

}  // namespace gavel::problems::grammar
