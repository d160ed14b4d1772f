#include "judge/explain/near_miss.hpp"

#include <cctype>
#include <ranges>

#include "judge/explain/habits/places.hpp"
#include "judge/explain/printing_lines.hpp"
#include "judge/explain/recorded_faults.hpp"
#include "judge/explain/text/scanning.hpp"
#include "judge/model/language_profile.hpp"
#include "support/text.hpp"

namespace gavel::explain {
namespace {

using pipeline::Difference;

constexpr std::size_t most_slips = 3;
constexpr std::size_t tests_for_a_minus = 3;
constexpr std::size_t longest_context = 12;
constexpr std::size_t longest_quoted_line = 40;

// The texts in quotes.
std::string literals_of(const SourceFiles& files, Syntax syntax) {
    std::string literals;
    for (const auto& [name, source] : files) {
        for (const Token& token : tokens_of(source, syntax)) {
            literals += token.kind == Token::Kind::literal ? token.text : "";
        }
    }
    return with_replaced(literals, R"(\\[nt]|%[-+ #\d.l]*[a-z])", " ");
}

// And not as a part of a longer word. Chinese has no blanks between its words.
bool holds_whole(std::string_view text, std::string_view words) {
    const auto is_letter = [&](std::size_t at) {
        return at < text.size() && std::isalpha(static_cast<unsigned char>(text[at])) != 0;
    };
    for (auto at = text.find(words); at != std::string_view::npos; at = text.find(words, at + 1)) {
        if (!is_ascii(words) || (!is_letter(at - 1) && !is_letter(at + words.size()))) {
            return true;
        }
    }
    return false;
}

std::string first_word_of(std::string_view text) {
    const auto words = places_of(std::string{text}, R"([A-Za-z\x80-\xff]+)");
    return words.empty() ? "" : words.front().quote;
}

// With what stands on either side, up to the next blank.
std::string in_context(std::string_view text, Span span) {
    constexpr std::string_view blanks = " \t\r\n";
    const std::string_view before = text.substr(0, span.begin);
    const std::size_t begin = before.find_last_of(blanks, before.find_last_not_of(blanks)) + 1;
    const std::size_t end = std::min(text.find_first_of(blanks, text.find_first_not_of(blanks, span.end)), text.size());
    const Span around{span.begin - begin > longest_context ? span.begin : begin,
                      end - span.end > longest_context ? span.end : end};
    return quotation_of(with_visible_blanks(around.in(text)));
}

// Empty unless the span lies within one line, and that is short.
std::optional<std::string> in_its_line(std::string_view text, Span span) {
    const Span line{text.substr(0, span.begin).rfind('\n') + 1, std::min(text.find('\n', span.begin), text.size())};
    return span.end <= line.end && line.end - line.begin <= longest_quoted_line && !line.empty()
               ? std::optional{quotation_of(with_visible_blanks(line.in(text)))}
               : std::nullopt;
}

class SlipFinder {
public:
    SlipFinder(TaskRunner& runner, const FailingProgram& failing)
        : runner_{runner},
          failing_{failing},
          output_{failing.failure.run.output.text},
          answer_{read_file(failing.failure.test.answer)},
          literals_{literals_of(failing.source.files(), profile_of(failing.program.language().icpc_code).syntax)} {}

    std::vector<Diagnosis> slips_among(std::vector<Difference> differences) {
        using enum Difference::Kind;
        // Beside a wrong value, only the program's own words tell of a slip of their own.
        if (std::ranges::count(differences, value, &Difference::kind) > 0) {
            std::erase_if(differences, [](const Difference& one) {
                return one.kind != spelling && (one.kind != words || one.output.empty());
            });
        }
        std::erase_if(differences, [&](const Difference& one) { return !is_slip(one); });
        // Blanks often go wrong only along with something else.
        std::ranges::stable_partition(differences, [](const Difference& one) { return !is_in_blanks(one); });
        if (!differences.empty()) {
            until_out_of_time([&] { lines_ = printing_lines(runner_, failing_); });
        }
        std::vector<Diagnosis> slips;
        for (const Difference& difference : differences) {
            Diagnosis slip = described(difference);
            if (slips.size() < most_slips && std::ranges::count(slips, slip.cause, &Diagnosis::cause) == 0) {
                slips.push_back(std::move(slip));
            }
        }
        return slips;
    }

private:
    static bool is_in_blanks(const Difference& difference) {
        return difference.kind == Difference::Kind::spacing || difference.kind == Difference::Kind::line_breaks;
    }

    // And not a wrong result that happens to look like one.
    bool is_slip(const Difference& difference) {
        const std::string found = first_word_of(difference.output.in(output_));
        const std::string wanted = first_word_of(difference.answer.in(answer_));
        switch (difference.kind) {
            using enum Difference::Kind;
            case spelling:
                return writes(found) && !writes(wanted);
            case words:
                return (found.empty() || writes(found)) &&
                       (wanted.empty() || (!writes(wanted) && holds(solution_literals(), wanted)));
            case punctuation:
                return !places_of(answer_, R"([\w\x80-\xff])").empty();  // Or it draws with signs.
            case minus:
                return is_nearly_right_on_first_tests();
            default:
                return difference.kind != value;
        }
    }

    [[nodiscard]] bool writes(std::string_view word) const { return holds_whole(literals_, word); }

    const std::string& solution_literals() {
        if (!solution_literals_) {
            std::vector<const problems::Program*> solutions;
            runner_.use(
                [&](Workbench& bench) { solutions = right_solutions(runner_.task(), bench.environment().languages); });
            solution_literals_ =
                solutions.empty() ? "" : literals_of(runner_.sources_of(*solutions.front()).files, Syntax::plain);
        }
        return *solution_literals_;
    }

    // On a tiny input, many a wrong formula gives the answer's opposite.
    bool is_nearly_right_on_first_tests() {
        if (!nearly_right_on_tests_) {
            const auto is_near = [&](const Test& test) {
                const TestFiles files = runner_.load(test);
                const Examination run = runner_.examine(failing_.program, files);
                return passed(run) || is_nearly_right(files, run);
            };
            nearly_right_on_tests_ =
                std::ranges::all_of(runner_.task().tests | std::views::take(tests_for_a_minus), is_near);
        }
        return *nearly_right_on_tests_;
    }

    [[nodiscard]] SourceLine line_printing(std::size_t byte) const {
        return byte < lines_.size() ? lines_[byte] : SourceLine{};
    }

    // The one that is wrong. What is missing belongs to the line of the output that it is missing from.
    [[nodiscard]] std::size_t byte_to_blame(const Difference& difference) const {
        const Span wrong = pipeline::marks_for({difference}, output_, answer_).output.front();
        const std::string_view found = wrong.in(output_);
        if (!found.empty()) {
            return wrong.begin + (trimmed(found).empty() ? 0 : found.find(trimmed(found)));
        }
        const std::string_view missing = difference.answer.in(answer_);
        const bool starts_a_line = wrong.begin == 0 || output_[wrong.begin - 1] == '\n';
        if (starts_a_line && difference.kind == Difference::Kind::words && holds(missing, "\n")) {
            return std::string::npos;
        }
        const bool starts_a_piece = !difference.output.empty() && wrong.begin == difference.output.begin;
        const bool goes_before = starts_a_piece || (starts_a_line && !missing.starts_with('\n'));
        return goes_before || wrong.begin == 0 ? wrong.begin : wrong.begin - 1;
    }

    // As much of the difference, from that byte on, as one line of the source put on one line of the output.
    [[nodiscard]] std::string_view printed_from(std::size_t byte, Span within) const {
        std::size_t end = byte;
        while (end < within.end && output_[end] != '\n' && line_printing(end) == line_printing(byte)) {
            ++end;
        }
        return trimmed(Span{byte, end}.in(output_));
    }

    [[nodiscard]] Diagnosis described(const Difference& difference) {
        const std::size_t byte = byte_to_blame(difference);
        const SourceLine at = line_printing(byte);
        const Diagnosis slip = worded(difference, byte, say("Line {0}", at.line));
        return diagnosis_at(failing_.source, at, slip.cause, slip.sentence)
            .value_or(worded(difference, byte, say("Your program")));
    }

    [[nodiscard]] Diagnosis worded(const Difference& difference, std::size_t byte, const Message& who) {
        const auto first_line = [](std::string_view text) { return quotation_of(between(trimmed(text), "", "\n")); };
        const std::string found = first_line(difference.output.in(output_));
        const std::string wanted = first_line(difference.answer.in(answer_));
        const auto of_both = [&](Cause cause, std::string_view pattern) {
            return Diagnosis{cause, say(pattern, who, found, wanted)};
        };
        const auto in_their_contexts = [&](Cause cause, std::string_view pattern) {
            const auto printed = in_its_line(output_, difference.output);
            const auto expected = in_its_line(answer_, difference.answer);
            if (printed && expected) {
                return Diagnosis{cause, say(pattern, who, *printed, *expected)};
            }
            return Diagnosis{cause, say(pattern, who, in_context(output_, difference.output),
                                        in_context(answer_, difference.answer))};
        };
        switch (difference.kind) {
            using enum Difference::Kind;
            case spacing:
                return in_their_contexts(
                    Cause::spacing,
                    translatable("{0} gets the spacing wrong: the output has `{1}` where `{2}` is expected."));
            case line_breaks:
                return in_their_contexts(
                    Cause::line_breaks,
                    translatable("{0} gets the line breaks wrong: the output has `{1}` where `{2}` is expected."));
            case punctuation:
                return in_their_contexts(
                    Cause::punctuation,
                    found.empty() ? translatable("{0} leaves out a sign: the output has `{1}` where `{2}` is expected.")
                    : wanted.empty()
                        ? translatable("{0} prints an extra sign: the output has `{1}` where `{2}` is expected.")
                        : translatable("{0} prints the wrong sign: the output has `{1}` where `{2}` is expected."));
            case letter_case:
                return of_both(Cause::letter_case,
                               translatable("{0} prints `{1}` for `{2}`. Correct the capital and small letters."));
            case spelling:
                return of_both(Cause::misspelt_output,
                               translatable("{0} prints `{1}` for `{2}`. Correct the spelling."));
            case minus:
                return of_both(Cause::punctuation,
                               translatable("{0} prints `{1}` for `{2}`. Only the minus sign is wrong."));
            case decimals:
                return {Cause::number_format, say("{0} prints `{1}` for `{2}`. The number of decimals must be {3}.",
                                                  who, found, wanted, between(wanted, ".", " ").size())};
            case leading_zeros:
                return of_both(Cause::number_format,
                               translatable("{0} prints `{1}` for `{2}`. Correct the zeros in front."));
            case words:
            case value:
                break;
        }
        if (found.empty()) {
            return {Cause::wrong_words, say("{0} leaves out `{1}`. Print it too.", who, wanted)};
        }
        const std::string printed = quotation_of(printed_from(byte, difference.output));
        if (!first_word_of(wanted).empty()) {
            return {Cause::wrong_words,
                    say("{0} prints `{1}` where `{2}` is expected. No text in your program holds `{2}`.", who, printed,
                        wanted)};
        }
        // What the solution prints for other inputs is a wrong answer, and must not be taken out.
        if (holds_whole(solution_literals(), printed)) {
            return {Cause::wrong_output,
                    say("{0} prints `{1}`, which does not belong there for this input. Check when it is printed.", who,
                        printed)};
        }
        return {Cause::extra_output,
                say("{0} prints `{1}`, which is no part of the expected output. Print nothing but the answer.", who,
                    printed)};
    }

    TaskRunner& runner_;
    const FailingProgram& failing_;
    const std::string& output_;
    std::string answer_;
    std::string literals_;
    std::optional<std::string> solution_literals_;
    std::optional<bool> nearly_right_on_tests_;
    std::vector<SourceLine> lines_;
};

}  // namespace

std::vector<Difference> differences_of(const TestFiles& test, const Examination& run) {
    if (run.finding.verdict != Verdict::wrong_answer || run.output.length > longest_shown_output.bytes ||
        run.output.is_cut() || std::filesystem::file_size(test.answer) > longest_shown_output.bytes) {
        return {};
    }
    const auto rules = unless_refused([&] { return pipeline::comparison_rules(test.checker_args); });
    return rules ? differences_between(*rules, run.output.text, read_file(test.answer)) : std::vector<Difference>{};
}

bool is_nearly_right(const TestFiles& test, const Examination& run) {
    const auto differences = differences_of(test, run);
    return !differences.empty() && std::ranges::count(differences, Difference::Kind::value, &Difference::kind) == 0;
}

std::vector<Diagnosis> slips_in_output(TaskRunner& runner, const FailingProgram& failing) {
    auto differences = differences_of(failing.failure.test, failing.failure.run);
    return differences.empty() || !compares_printed_text(runner.task()) || failing.failure.leftover
               ? std::vector<Diagnosis>{}
               : SlipFinder{runner, failing}.slips_among(std::move(differences));
}

}  // namespace gavel::explain
