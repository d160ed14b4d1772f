#include "judge/model/explanation.hpp"

#include <algorithm>

namespace gavel {
namespace {

struct Wording {
    std::string_view plain;
    std::string_view with_arguments = plain;
};

Wording wording_of(Cause cause) {
    switch (cause) {
        using enum Cause;
        case wrong_output:
            return {translatable("Your program gives a wrong answer.")};
        case crashes:
            return {translatable("Your program crashes.")};
        case exit_status:
            return {translatable("Your program ends with an exit status other than 0."),
                    translatable("Your program ends with exit status {0} instead of 0.")};
        case never_ends:
            return {translatable("Your program never ends on a tiny input."),
                    translatable("Your program never ends on this tiny input: it was stopped after {0} s.")};
        case sleeps:
            return {translatable("Your program sleeps or waits instead of ending.")};
        case over_time:
            return {translatable("Your program runs out of time.")};
        case over_memory:
            return {translatable("Your program runs out of memory: a search may never end, or an array is too large.")};
        case over_output:
            return {translatable("Your program does not stop printing.")};
        case reads_past_end:
            return {
                translatable("Your program reads all of the input and then does not stop: check how it notices the end "
                             "of the file.")};
        case too_slow:
            return {translatable(
                "Your program is only too slow: it ends on small inputs, but needs too long on large ones.")};
        case too_hungry:
            return {translatable("Your program ends on small inputs, but needs too much memory on large ones.")};
        case index_outside:
            return {translatable("An index is out of bounds."), translatable("Index {0} is outside `{1}`.")};
        case memory_outside:
            return {translatable("Your program reads or writes outside an array."),
                    translatable("Your program reads or writes outside `{0}`.")};
        case null_pointer:
            return {translatable("Your program follows a null pointer.")};
        case wild_pointer:
            return {
                translatable("Your program uses an invalid address: a bad pointer, or an index far out of bounds.")};
        case freed_memory:
            return {translatable("Your program uses memory that has been freed or has gone out of scope.")};
        case signed_overflow:
            return {translatable("A signed integer overflows."),
                    translatable("A signed integer overflows: `{0}` does not fit in `{1}`.")};
        case bad_shift:
            return {translatable("A shift goes beyond the width of its type.")};
        case division_by_zero:
            return {translatable("Your program divides by zero.")};
        case missing_return:
            return {translatable("A function ends without returning a value.")};
        case deep_recursion:
            return {translatable("The stack overflows: the recursion goes too deep, or never ends.")};
        case large_locals:
            return {translatable("The stack overflows: a function's local variables are too large.")};
        case empty_container:
            return {translatable("Your program takes an element from an empty container.")};
        case failed_assertion:
            return {translatable("An assertion fails."), translatable("The assertion `{0}` fails.")};
        case uncaught_exception:
            return {translatable("An exception is not caught."), translatable("An exception is not caught: `{0}`.")};
        case huge_allocation:
            return {translatable("Your program asks for an impossible amount of memory.")};
        case undefined_behaviour:
            return {translatable("Your program has undefined behaviour."),
                    translatable("Your program has undefined behaviour: {0}.")};
        case input_exhausted:
            return {translatable("Your program tries to read more than the input holds.")};
        case several_answers:
            return {
                translatable("Your answer differs from the stored one, but this problem allows several answers and has "
                             "no checker for them. Ask your teacher whether yours is right.")};
        case dialogue_fails:
            return {translatable("Your program fails on a sample. This is what it and the judge said.")};
        case dialogue_passes:
            return {
                translatable("Your program passes the samples, as in this dialogue, and fails only on a hidden test.")};
        case first_error:
            return {translatable("Your program does not compile."), translatable("The first error: {0}")};
        case other_language:
            return {translatable("This compiles as {0}.")};
        case name_clash:
            return {translatable("This compiles as {0}: `{1}` clashes with `std::{1}` since {2}.")};
        case missing_include:
            return {translatable("This compiles once you add `{0}`.")};
        case missing_semicolon:
            return {translatable("This compiles once you add a semicolon to line {0}.")};
        case wide_punctuation:
            return {translatable("This compiles once full-width punctuation such as `{0}` is replaced by ASCII.")};
        case spins:
            return {translatable("It was still on line {0}: see that the loop there can end.")};
        case habit:
            return {};
        case leftover_state:
            return {translatable("Each case passes alone, so something is left over from the case before.")};
        case checker_says:
            return {translatable("The checker says: {0}")};
        case hidden_only:
            return {translatable("Only a hidden test shows this, so the input stays with your coach.")};
    }
    return {};
}

}  // namespace

Remark::Remark(Cause why, const std::vector<std::string>& quotes, std::string own_pattern)
    : Message{std::move(own_pattern)}, cause{why} {
    if (pattern.empty()) {
        pattern = quotes.empty() ? wording_of(why).plain : wording_of(why).with_arguments;
    }
    std::ranges::transform(quotes, std::back_inserter(arguments), as_message<std::string>);
}

std::string message_of(const Explanation& explanation) {
    std::vector<Message> sentences{explanation.remarks.begin(), explanation.remarks.end()};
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
            .remarks = {{explanation.remarks.front().cause}, {Cause::hidden_only}},
            .line = explanation.line,
            .from_hidden_test = true,
            .dialogue = explanation.dialogue};
}

}  // namespace gavel
