#include "judge/model/explanation.hpp"

#include <algorithm>

#include "support/strings.hpp"

namespace gavel {
namespace {

const std::vector<std::string>& cause_names() {
    static const std::vector<std::string> names = words_of(replaced(names_of_causes, ",", " "));
    return names;
}

}  // namespace

std::string_view name_of(Cause cause) {
    return cause_names().at(static_cast<std::size_t>(cause));
}

Cause cause_named(std::string_view name) {
    const auto found = std::ranges::find(cause_names(), name);
    return found == cause_names().end() ? Cause::wrong_output : static_cast<Cause>(found - cause_names().begin());
}

Message sentence_of(Cause cause) {
    switch (cause) {
        using enum Cause;
        case wrong_output:
            return say("Your program gives a wrong answer.");
        case crashes:
            return say("Your program crashes.");
        case exit_status:
            return say("Your program ends with an exit status other than 0.");
        case never_ends:
            return say("Your program never ends on a tiny input.");
        case sleeps:
            return say("Your program sleeps or waits instead of ending.");
        case over_time:
            return say("Your program runs out of time.");
        case over_memory:
            return say("Your program runs out of memory: a search may never end, or an array is too large.");
        case over_output:
            return say("Your program does not stop printing.");
        case reads_past_end:
            return say(
                "Your program reads all of the input and then does not stop: check how it notices the end of the "
                "file.");
        case too_slow:
            return say("Your program is only too slow: it ends on small inputs, but needs too long on large ones.");
        case too_hungry:
            return say("Your program ends on small inputs, but needs too much memory on large ones.");
        case index_outside:
            return say("An index is out of bounds.");
        case memory_outside:
            return say("Your program reads or writes outside an array.");
        case null_pointer:
            return say("Your program follows a null pointer.");
        case wild_pointer:
            return say("Your program uses an invalid address: a bad pointer, or an index far out of bounds.");
        case freed_memory:
            return say("Your program uses memory that has been freed or has gone out of scope.");
        case signed_overflow:
            return say("A signed integer overflows.");
        case bad_shift:
            return say("A shift goes beyond the width of its type.");
        case division_by_zero:
            return say("Your program divides by zero.");
        case missing_return:
            return say("A function ends without returning a value.");
        case deep_recursion:
            return say("The stack overflows: the recursion goes too deep, or never ends.");
        case large_locals:
            return say("The stack overflows: a function's local variables are too large.");
        case empty_container:
            return say("Your program takes an element from an empty container.");
        case failed_assertion:
            return say("An assertion fails.");
        case uncaught_exception:
            return say("An exception is not caught.");
        case huge_allocation:
            return say("Your program asks for an impossible amount of memory.");
        case undefined_behaviour:
            return say("Your program has undefined behaviour.");
        case unset_variable:
            return say("A variable is used before it has a value.");
        case misread_input:
            return say("A read fails, because the input does not hold what it asks for.");
        case unread_input:
            return say("Your program leaves a part of the input unread.");
        case input_exhausted:
            return say("Your program tries to read more than the input holds.");
        case several_answers:
            return say(
                "Your answer differs from the stored one, but this problem allows several answers and has no checker "
                "for them. Ask your teacher whether yours is right.");
        case dialogue_fails:
            return say("Your program fails on a sample. This is what it and the judge said.");
        case dialogue_passes:
            return say("Your program passes the samples, as in this dialogue, and fails only on a hidden test.");
        case first_error:
            return say("Your program does not compile.");
        case other_language:
            return say("This is written in another language, or for another standard.");
        case name_clash:
            return say("A name clashes with one in `std`.");
        case missing_include:
            return say("An include is missing.");
        case missing_semicolon:
            return say("A semicolon is missing.");
        case wide_punctuation:
            return say("The source has full-width or typeset punctuation.");
        case misspelt_output:
            return say("A word in the output is misspelt.");
        case letter_case:
            return say("The output has capital letters for small ones, or the other way round.");
        case punctuation:
            return say("A sign in the output is missing, extra or wrong.");
        case spacing:
            return say("The spacing of the output is wrong.");
        case line_breaks:
            return say("The line breaks of the output are wrong.");
        case number_format:
            return say("A number is printed with the wrong number of digits.");
        case extra_output:
            return say("Your program prints words that are no part of the answer.");
        case wrong_words:
            return say("Your program does not print the words that are expected.");
        case wrong_format:
            return say("A format of `printf` or `scanf` does not fit its value.");
        case missing_ampersand:
            return say("`scanf` needs an `&` before a variable.");
        case assignment_in_condition:
            return say("A condition has `=` for `==`.");
        case stray_semicolon:
            return say("A `;` ends a loop or an `if` before its body.");
        case unknown_name:
            return say("A name is not known where it is used.");
        case misspelt_name:
            return say("A name is misspelt.");
        case not_standard:
            return say("A function is not standard, and does not exist here.");
        case no_main:
            return say("Your program has no function `main`, which is where it must start.");
        case text_as_number:
            return say("Text is used as a number, or a number as text.");
        case wrong_type:
            return say("A value has the wrong type for what is done with it.");
        case not_a_number:
            return say("Your program reads a number where the input has none of that type.");
        case shared_line:
            return say("A line or a list holds another number of values than your program expects.");
        case opens_file:
            return say("Your program opens a file, but this problem reads standard input.");
        case indentation:
            return say("A line is indented wrongly.");
        case unclosed_bracket:
            return say("A bracket has no partner.");
        case syntax:
            return say("A statement breaks the rules of the language.");
        case habit:
            return say("Your program has a common mistake.");
    }
    return {};
}

std::string message_of(const Explanation& explanation) {
    std::vector<Message> sentences = explanation.sentences;
    if (explanation.example && explanation.example->description) {
        sentences.push_back(say("The input is long: {0}.", *explanation.example->description));
    }
    return joined(sentences, " ").english();
}

Explanation without_hidden_data(const Explanation& explanation) {
    if (!explanation.from_hidden_test) {
        return explanation;
    }
    const bool diagnosed = explanation.kind == ExplanationKind::diagnostic;
    return {.kind = diagnosed ? ExplanationKind::diagnostic : ExplanationKind::hint,
            .cause = explanation.cause,
            .sentences = {sentence_of(explanation.cause),
                          say("Only a hidden test shows this, so the input stays with your coach.")},
            .file = explanation.file,
            .line = explanation.line,
            .from_hidden_test = true,
            .dialogue = explanation.dialogue};
}

}  // namespace gavel
