#include <fmt/ranges.h>

#include <algorithm>
#include <functional>
#include <map>
#include <ranges>
#include <set>

#include "problems/grammar/infer/pieces.hpp"
#include "problems/grammar/infer/rules.hpp"
#include "problems/grammar/language/value.hpp"
#include "support/refusal.hpp"

namespace gavel::problems::grammar {
namespace {

using Words = std::vector<std::string_view>;

constexpr std::string_view openers = "([{", closers = ")]}";

// Words this short, such as U or <=, give nothing away.
constexpr std::size_t longest_harmless_word = 2;
// A time, a date or an address has fewer.
constexpr std::size_t most_runs = 16;
// Marks among numbers are few and short, and leave one word in so many a number.
constexpr std::size_t most_marks = 6, longest_mark = 4, words_per_number = 10;
// A pattern grows exponentially with the depth when there are several kinds of brackets.
constexpr std::size_t depth_of_one_bracket = 8, depth_of_several_brackets = 3;
// Commands show in many lines whose first words vary far less than the others. Kinds are counted up to a limit.
constexpr std::size_t least_command_lines = 20, arguments_per_command = 10, most_counted_kinds = 100;
// In prose, at most one word or line in so many is numeric. Of keywords, at most one use in so many is the only one.
constexpr std::size_t words_per_numeral = 3, uses_per_lone_word = 3;
// Chance would have repeated a letter about so often.
constexpr std::size_t least_expected_repeats = 4;
// With fewer letters, brackets belong to expressions and not to prose. With less ASCII, it cannot stand in for the
// rest.
constexpr std::size_t least_letters_of_prose = 20, least_ascii_letters = 10;

using Quotable = std::function<bool(std::string_view)>;

// Whether a new input may hold the word: a sample shows it, or it is no secret of one test.
bool is_quotable(const Table& table, const Node& field, std::string_view word) {
    std::optional<std::size_t> only_test;
    for (std::size_t row = 0; row < field.places.size() && word.size() > longest_harmless_word; ++row) {
        if (table.word(field, row) == word) {
            const std::size_t test = table.test_of(field, row);
            if (table.is_sample(test) || only_test.value_or(table.origin_of(test)) != table.origin_of(test)) {
                return true;
            }
            only_test = table.origin_of(test);
        }
    }
    return !only_test;
}

Refused only_secret_words() {
    return bad_input(
        "The keywords of the input are in one hidden test only, which a new input would give away. Add a sample that "
        "uses them.");
}

std::string any_of_words(const Words& words) {
    return fmt::format("{}", fmt::join(words | std::views::transform(literal_pattern), "|"));
}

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
        for (std::string_view rest = word; !rest.empty() && count <= most_runs; ++count) {
            if (&word == words.data()) {
                runs.emplace_back(kind(rest[0]), Pieces{});
            }
            if (count == runs.size() || runs[count].first != kind(rest[0])) {
                return std::nullopt;
            }
            runs[count].second.see(take_run(rest));
        }
        if (count != runs.size() || count > most_runs) {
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

// For pieces with a few kinds of gaps around them, such as the words of a sentence, a sum or [1, -2, 3].
std::optional<std::string> separated_pattern(const Words& words) {
    constexpr std::size_t most_gaps = 12, longest_gap = 4;
    Pieces pieces;
    std::array<std::set<std::string_view>, 3> gaps;  // Before the first piece, between two, and after the last.
    bool signs = false;
    for (std::string_view rest : words) {
        for (bool first = true;; first = false) {
            std::string_view gap = rest.substr(0, std::ranges::find_if(rest, is_alphanumeric) - rest.begin());
            rest.remove_prefix(gap.size());
            if (gap.ends_with('-') && (first || gap.size() > 1) && !rest.empty() && is_digit(rest[0])) {
                gap.remove_suffix(1);
                signs = true;
            }
            auto& kinds = gaps[first ? 0 : rest.empty() ? 2 : 1];
            kinds.insert(gap);
            if ((first && rest.empty()) || kinds.size() > most_gaps || gap.size() > longest_gap) {
                return std::nullopt;
            }
            if (rest.empty()) {
                break;
            }
            const std::size_t length = std::ranges::find_if_not(rest, is_alphanumeric) - rest.begin();
            pieces.see(std::exchange(rest, rest.substr(length)).substr(0, length));
        }
    }
    const auto choice = [](const std::set<std::string_view>& kinds) {
        std::vector<std::string> options;
        std::ranges::transform(kinds, std::back_inserter(options), literal_pattern);
        const bool optional = std::erase(options, "") > 0;
        return options.empty() || (options.size() == 1 && !optional)
                   ? fmt::format("{}", fmt::join(options, ""))
                   : fmt::format("({}){}", fmt::join(options, "|"), optional ? "?" : "");
    };
    const auto has_bracket = [](std::string_view gap) { return gap.find_first_of("()[]{}") != std::string::npos; };
    if (std::ranges::any_of(gaps[1], has_bracket)) {
        return std::nullopt;
    }
    const std::string piece = (signs ? "-?" : "") + pieces.pattern();
    return choice(gaps[0]) + piece + (gaps[1].empty() ? "" : fmt::format("({}{})*", choice(gaps[1]), piece)) +
           choice(gaps[2]);
}

// For integers among which a few marks stand, such as "null" or "?". It has the marks that are `wanted`.
std::optional<std::string> placeholder_pattern(const Words& words, const Quotable& wanted) {
    Pieces numbers;
    std::set<std::string_view> marks;
    std::size_t count = 0;
    bool signs = false;
    for (const std::string_view word : words) {
        if (plain_integer(word)) {
            signs = signs || word[0] == '-';
            numbers.see(word.substr(word[0] == '-'));
            ++count;
        } else if (marks.insert(word);
                   marks.size() > most_marks || word.size() > longest_mark || std::ranges::any_of(word, is_digit)) {
            return std::nullopt;
        }
    }
    if (count * words_per_number < words.size() || marks.empty()) {
        return std::nullopt;
    }
    std::string pattern;
    for (const std::string_view mark : marks) {
        pattern += wanted(mark) ? literal_pattern(mark) + "|" : "";
    }
    return pattern + (signs ? "-?" : "") + numbers.pattern();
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
    for (std::size_t depth = letters.count() > 2 ? depth_of_several_brackets : depth_of_one_bracket; depth > 0;
         --depth) {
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

// Free text is prose. Lines full of numbers, or that start with a few keywords, have a structure that was not found.
void check_is_prose(const Words& lines) {
    std::size_t words = 0, numbers = 0, numeric_lines = 0;
    std::set<std::string_view> first_words, other_words;
    for (std::string_view line : lines) {
        const std::size_t other = words - numbers, before = words;
        for (; !line.empty(); ++words) {
            const std::string_view word = take_word(line);
            numbers += looks_numeric(word);
            if (auto& kinds = words == before ? first_words : other_words; kinds.size() < most_counted_kinds) {
                kinds.insert(word);
            }
        }
        numeric_lines += words > before && words - numbers == other;
    }
    const bool commands =
        lines.size() >= least_command_lines && first_words.size() * arguments_per_command <= other_words.size();
    if (numbers * words_per_numeral > words || numeric_lines * words_per_numeral > lines.size() || commands) {
        throw bad_input("The tests have lines whose layout is not clear.");
    }
}

// Whether no word repeats a letter, where chance alone would have made several do so.
bool have_distinct_letters(const Words& words, const Letters& letters) {
    std::size_t pairs = 0;
    return std::ranges::all_of(words,
                               [&](std::string_view word) {
                                   pairs += word.size() * (word.size() - 1) / 2;
                                   return letters_of(word).count() == word.size();
                               }) &&
           pairs >= least_expected_repeats * letters.count();
}

void describe_words(const Table& table, Node& field, const Words& words, bool may_be_grid) {
    FieldFacts& facts = field.facts;
    const Quotable quotable = [&](std::string_view word) { return is_quotable(table, field, word); };
    Pieces whole;
    std::ranges::for_each(words, [&](std::string_view word) { whole.see(word); });
    const Letters letters = whole.letters(), brackets = letters_of("()[]{}");
    const Letters punctuation = letters & ~(letters_between('0', '9') | letters_between('A', 'Z') |
                                            letters_between('a', 'z') | letters_between(128, 255));
    const bool balanced = (letters & brackets).any() && !may_be_grid && std::ranges::all_of(words, is_balanced);
    std::optional<std::string> pattern = may_be_grid || letters[' '] ? std::nullopt : skeleton_pattern(words);
    if (!pattern && !may_be_grid && facts.seen.high > 1) {
        pattern = placeholder_pattern(words, [](std::string_view) { return true; });
        if (const auto shown = pattern ? placeholder_pattern(words, quotable) : std::nullopt; shown != pattern) {
            facts.generated_pattern = *shown;
        }
    }
    if (!pattern && !may_be_grid && punctuation.any()) {
        pattern = separated_pattern(words);
    }
    if (balanced && (letters & ~brackets).none()) {
        facts.generated_pattern = balanced_pattern(letters);
        pattern.reset();
    } else if (balanced && !pattern && !table.layout().known &&
               (letters & letters_between('a', 'z')).count() < least_letters_of_prose) {
        throw bad_input("The tests hold expressions with brackets, which a grammar cannot describe.");
    }

    if (!pattern && letters[' '] &&
        std::ranges::none_of(words, [](std::string_view word) { return word.ends_with(' '); })) {
        const bool indented = std::ranges::any_of(words, [](std::string_view word) { return word[0] == ' '; });
        const std::string solid = bracket(letters & ~letters_of(" "));
        const bool gaps =
            std::ranges::any_of(words, [](std::string_view word) { return word.find("  ") != std::string::npos; });
        pattern = fmt::format(fmt::runtime(indented ? "{1}*{0}"
                                           : gaps   ? "{0}+( +{0}+)*"
                                                    : "{0}+( {0}+)*"),
                              solid, bracket(letters));
    }
    if (!pattern && !whole.has_initial()) {
        facts.alphabet = bracket(letters);
        for (int c = 0, end = have_distinct_letters(words, letters) ? 128 : 0; c < end; ++c) {
            facts.generated_pattern += letters[c] ? literal_pattern(std::string{static_cast<char>(c)}) + "?" : "";
        }
    }
    facts.pattern_bounds_length = !pattern && facts.seen.high <= largest_count && facts.generated_pattern.empty();
    facts.pattern = pattern.value_or(whole.pattern());
    if (const Letters ascii = letters & letters_between('!', '~'); (letters >> 128).any()) {
        if (ascii.count() < least_ascii_letters) {
            throw bad_input("The tests hold text that is not ASCII, which a grammar cannot describe.");
        }
        facts.generated_pattern = fmt::format(fmt::runtime(letters[' '] ? "{0}+( {0}+)*" : "{0}+"), bracket(ascii));
        facts.pattern_bounds_length = false;
    }
}

void find_pattern(const Table& table, Node& field) {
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
    if (words.empty()) {
        return;
    }
    if (field.kind == Node::Kind::text && !table.layout().known) {
        check_is_prose(words);
    }
    // With one test, letters at random would stand where only keywords may.
    if (vocabulary && vocabulary->quotable.empty() && table.tests() == 1 && !table.layout().known) {
        throw only_secret_words();
    }
    const std::string keywords = vocabulary ? any_of_words(vocabulary->quotable) : "";
    if (vocabulary && vocabulary->withheld == 0) {
        facts.pattern = keywords;
        facts.keywords = vocabulary->quotable;
        facts.pattern_bounds_length = true;
        return;
    }
    describe_words(table, field, words, sized);
    if (facts.seen.low == 0) {
        facts.pattern = fmt::format("({})?", facts.pattern);
    }
    if ((sized || table.layout().known) && !facts.alphabet.empty()) {
        facts.pattern = facts.alphabet + (facts.seen.low == 0 ? "*" : "+");
        facts.pattern_bounds_length = facts.pattern_bounds_length && sized;
    }
    if (vocabulary && vocabulary->quotable.size() >= 2) {
        facts.generated_pattern = keywords;
        facts.alphabet.clear();
    }
}

// Lines of free text can pass for commands, whose names are then a test's own words.
void hide_secret_tags(const Table& table, Node& tag, const Node& choice) {
    Words quotable;
    for (const Node* variant : choice.children) {
        if (is_quotable(table, tag, variant->word)) {
            quotable.push_back(variant->word);
        }
    }
    if (quotable.empty()) {
        throw only_secret_words();
    }
    tag.facts.generated_pattern = quotable.size() < choice.children.size() ? any_of_words(quotable) : "";
}

}  // namespace

std::optional<Vocabulary> vocabulary_of(const Table& table, const Node& field) {
    constexpr std::size_t most_words = 32, longest_word = 24;
    std::map<std::string_view, std::size_t> uses;
    for (std::size_t row = 0; row < field.values.size(); ++row) {
        const std::string_view word = table.word(field, row);
        ++uses[word];
        if (uses.size() > most_words || word.size() > longest_word) {
            return std::nullopt;
        }
    }
    Vocabulary vocabulary;
    std::size_t lone = 0;
    for (const auto& [word, times] : uses) {
        lone += times == 1;
        if (is_quotable(table, field, word)) {
            vocabulary.quotable.push_back(word);
        } else {
            ++vocabulary.withheld;
        }
    }
    // The share of words seen once estimates the chance that the next word is a new one.
    return lone * uses_per_lone_word <= field.values.size() ? std::optional{vocabulary} : std::nullopt;
}

void find_patterns(Table& table) {
    for (Node* node : table.nodes()) {
        if (node->row && node->row->tail == Row::Tail::tagged) {
            hide_secret_tags(table, *node->children[0], *node->children[1]);
        } else if (node->is_word() && node->kind != Node::Kind::tag) {
            find_pattern(table, *node);
        }
    }
}

}  // namespace gavel::problems::grammar
