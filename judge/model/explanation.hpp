// Why a program failed, in a form that can be stored, translated and cut down for a student.
#pragma once

#include <boost/describe/class.hpp>
#include <boost/describe/enum.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "support/marks.hpp"
#include "support/message.hpp"

namespace gavel {

BOOST_DEFINE_ENUM_CLASS(ExplanationKind, counterexample, diagnostic, hint)

// Boost.Describe takes at most 52 names.
#define GAVEL_DEFINE_CAUSES(...)      \
    enum class Cause { __VA_ARGS__ }; \
    inline constexpr std::string_view names_of_causes = #__VA_ARGS__;

GAVEL_DEFINE_CAUSES(
    // How a run ended.
    wrong_output, crashes, exit_status, never_ends, sleeps, over_time, over_memory, over_output, reads_past_end,
    too_slow, too_hungry,
    // What a sanitizer or a runtime reported.
    index_outside, memory_outside, null_pointer, wild_pointer, freed_memory, signed_overflow, bad_shift,
    division_by_zero, missing_return, deep_recursion, large_locals, empty_container, failed_assertion,
    uncaught_exception, huge_allocation, undefined_behaviour, input_exhausted,
    // What a recording showed.
    unset_variable, misread_input, unread_input,
    // Compile errors.
    first_error, other_language, name_clash, missing_include, missing_semicolon, wide_punctuation,
    // The usual errors of compilers, linkers and runtimes.
    unknown_name, misspelt_name, not_standard, no_main, text_as_number, wrong_type, not_a_number, shared_line,
    opens_file, indentation, unclosed_bracket, syntax,
    // What a change to the source has shown.
    wrong_format, missing_ampersand, assignment_in_condition, stray_semicolon,
    // Output that is nearly right.
    misspelt_output, letter_case, punctuation, spacing, line_breaks, number_format, extra_output, wrong_words,
    // When no input can be shown.
    several_answers, dialogue_fails, dialogue_passes,
    // One of the common mistakes in habits/.
    habit)

// Under which it is stored. One from a later release opens as a wrong output.
[[nodiscard]] std::string_view name_of(Cause cause);
[[nodiscard]] Cause cause_named(std::string_view name);

// It quotes nothing, so it may be said of a hidden test.
[[nodiscard]] Message sentence_of(Cause cause);

struct Counterexample {
    std::string input;
    std::string expected;              // This and the output may be cut.
    std::string output;                // From a run on this very input.
    std::vector<Span> expected_marks;  // Where the two differ, if they can be lined up.
    std::vector<Span> output_marks;
    bool cut = false;
    bool minimal = false;       // The program passes every simpler input that the shrinker offers.
    bool simpler_pass = false;  // It is minimal, and there was such an input to try.
    bool validated = false;  // By the author's validator or a written grammar. Otherwise it is modelled on the tests.
    std::optional<Message> description;  // Of a long input.
    std::uint64_t omitted = 0;           // Bytes that are missing from the end of `input`, which the store keeps apart.
};
BOOST_DESCRIBE_STRUCT(Counterexample, (),
                      (input, expected, output, expected_marks, output_marks, cut, minimal, simpler_pass, validated,
                       description, omitted))

struct Turn {
    bool by_program = false;
    std::string words;
};
BOOST_DESCRIBE_STRUCT(Turn, (), (by_program, words))

// Between a program and an interactor, on a sample.
struct Dialogue {
    std::vector<Turn> turns;
    bool cut = false;
    bool fails = false;
};
BOOST_DESCRIBE_STRUCT(Dialogue, (), (turns, cut, fails))

struct Explanation {
    ExplanationKind kind = ExplanationKind::hint;
    Cause cause = Cause::wrong_output;
    // Never empty; the first is the headline. Backticks in a pattern stand around code.
    std::vector<Message> sentences = {sentence_of(cause)};
    std::string file;  // Empty for a submission of one file.
    int line = 0;      // From 1; 0 for none.
    std::optional<Counterexample> example;
    bool from_hidden_test = false;
    std::optional<Dialogue> dialogue;
};
BOOST_DESCRIBE_STRUCT(Explanation, (), (kind, cause, sentences, file, line, example, from_hidden_test, dialogue))

// All of its sentences in English, and what its input is if that is long.
[[nodiscard]] std::string message_of(const Explanation& explanation);

// What a student may learn from a hidden test: one cause and a line, so that a program cannot smuggle the test out.
[[nodiscard]] Explanation without_hidden_data(const Explanation& explanation);

}  // namespace gavel
