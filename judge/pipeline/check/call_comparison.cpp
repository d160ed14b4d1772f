#include "judge/pipeline/check/call_comparison.hpp"

#include <algorithm>

#include "problems/calls/types.hpp"
#include "support/strings.hpp"
#include "support/text.hpp"

namespace gavel::pipeline {
namespace {

namespace calls = problems::calls;
using Ending = calls::Outcome::Ending;

constexpr calls::Tolerance for_doubles{.absolute = 1e-9, .relative = 1e-6};
constexpr calls::Tolerance for_floats{.absolute = 1e-5, .relative = 1e-4};
constexpr std::string_view junk_int = "1515870810";  // See gavel_with_junk() in the driver for C and C++.

bool holds_float(const calls::Type& type) {
    return (type.kind == calls::Type::Kind::real && type.bits == 32) || std::ranges::any_of(type.parts, holds_float);
}

calls::Tolerance tolerance_for(const calls::Interface& interface, const ComparisonRules& rules) {
    if (rules.absolute_tolerance || rules.relative_tolerance) {
        return {static_cast<double>(rules.absolute_tolerance.value_or(0)),
                static_cast<double>(rules.relative_tolerance.value_or(0))};
    }
    const auto is_float = [](const std::string& type) { return holds_float(calls::type_of(type)); };
    const bool has_floats = std::ranges::any_of(interface.signatures, [&](const calls::Signature& signature) {
        return is_float(signature.result) ||
               std::ranges::any_of(signature.parameters, is_float, &calls::Parameter::type);
    });
    return has_floats ? for_floats : for_doubles;
}

// A solution that throws the most general kind asks for no particular one.
bool is_expected_exception(const calls::Outcome& found, const calls::Outcome& expected) {
    return found.name == expected.name || found.base == expected.name || expected.name == "Exception" ||
           expected.name == "RuntimeException" || expected.name == "exception";
}

std::string shortened(std::string_view text) {
    constexpr std::size_t longest = 200;
    const std::string_view start = cut_to(text, longest);
    return valid_utf8(start) + (start.size() < text.size() ? "…" : "");
}

std::string quoted_value(const calls::Value& value) {
    return shortened(written(value));
}

std::string quoted_print(std::string_view text) {
    text.remove_suffix(text.ends_with('\n') ? 1 : 0);
    return quoted_value(calls::Value::of_text(std::string{text}));
}

Message about_signature(const calls::Interface& interface, const calls::Outcome& found, const std::string& call) {
    const auto wanted = std::ranges::find(interface.signatures, found.name, &calls::Signature::name);
    const std::string declaration = wanted == interface.signatures.end() ? found.name : wanted->declaration;
    if (found.ending == Ending::lacks) {
        return say("Your code has no `{0}`. Check the spelling and the capitals: the tests need `{1}`.",
                   shortened(found.name), shortened(declaration));
    }
    // A member of a class is private unless it says otherwise, and the driver cannot tell that from a misfit.
    if (interface.language == "cpp" && wanted != interface.signatures.end() && !wanted->owner.empty()) {
        return say("Your `{0}` cannot be called as `{1}`. The tests need `{2}`, under `public:`.",
                   shortened(found.name), call, shortened(declaration));
    }
    return say("Your `{0}` cannot be called as `{1}`. The tests need `{2}`.", shortened(found.name), call,
               shortened(declaration));
}

Message about_throwing(const calls::Outcome& found, const calls::Outcome& expected, const std::string& call) {
    if (found.ending != Ending::throws) {
        return say("`{0}` should throw `{1}`, but yours throws nothing.", call, expected.name);
    }
    if (expected.ending == Ending::throws) {
        return say("`{0}` should throw `{1}`, but yours throws `{2}`.", call, expected.name, shortened(found.name));
    }
    if (expected.returned.kind == calls::Value::Kind::none || expected.returned.kind == calls::Value::Kind::object) {
        return say("`{0}` should throw nothing, but yours throws `{1}`.", call, shortened(found.name));
    }
    return say("`{0}` should return `{1}`, but yours throws `{2}`.", call, quoted_value(expected.returned),
               shortened(found.name));
}

Message about_result(const calls::Outcome& found, const calls::Outcome& expected, const calls::Line& line) {
    const std::string call = shortened(written(line)), right = quoted_value(expected.returned);
    if (line.kind == calls::Line::Kind::attribute || line.kind == calls::Line::Kind::value) {
        return say("`{0}` should be `{1}`, but yours is `{2}`.", call, right, quoted_value(found.returned));
    }
    if (quoted_value(found.returned) == junk_int) {
        return say("`{0}` should return `{1}`, but yours returns `{2}`, from memory that was never given a value.",
                   call, right, std::string{junk_int});
    }
    const bool returns_nothing = found.returned.kind == calls::Value::Kind::none;
    if (returns_nothing && expected.printed.empty() && !found.printed.empty()) {
        return say(
            "`{0}` should return `{1}`, but yours prints `{2}` and returns nothing. Return the result instead "
            "of printing it.",
            call, right, shortened(replaced(trimmed(found.printed), "\n", "\\n")));
    }
    if (expected.returned.kind == calls::Value::Kind::none && !expected.printed.empty() && found.printed.empty()) {
        return say(
            "`{0}` should print `{1}`, but yours prints nothing and returns `{2}`. Print the result instead "
            "of returning it.",
            call, quoted_print(expected.printed), quoted_value(found.returned));
    }
    return say("`{0}` should return `{1}`, but yours returns `{2}`.", call, right, quoted_value(found.returned));
}

Message about_printing(const calls::Outcome& found, const calls::Outcome& expected, const std::string& call) {
    if (expected.printed.empty()) {
        return say("`{0}` should print nothing, but yours prints `{1}`.", call, quoted_print(found.printed));
    }
    if (found.printed.empty()) {
        return say("`{0}` should print `{1}`, but yours prints nothing.", call, quoted_print(expected.printed));
    }
    return say("`{0}` should print `{1}`, but yours prints `{2}`.", call, quoted_print(expected.printed),
               quoted_print(found.printed));
}

Message about_argument(const CallDifference& difference, const std::string& call) {
    const std::size_t number = difference.argument;
    const auto &found = difference.found.changed, &expected = difference.expected.changed;
    if (!expected.contains(number)) {
        return say("`{0}` should leave argument {1} as it is, but yours changes it to `{2}`.", call, number,
                   quoted_value(found.at(number)));
    }
    if (!found.contains(number)) {
        return say("`{0}` should change argument {1} to `{2}`, but yours leaves it as it is.", call, number,
                   quoted_value(expected.at(number)));
    }
    return say("`{0}` should change argument {1} to `{2}`, but yours changes it to `{3}`.", call, number,
               quoted_value(expected.at(number)), quoted_value(found.at(number)));
}

}  // namespace

bool CallDifference::is_crash() const {
    return aspect == Aspect::thrown && expected.ending != Ending::throws;
}

Excerpt room_for_report(const TestCase& test) {
    return {.limit = ByteSize{2 * std::filesystem::file_size(test.answer)} + mib(1)};
}

CallComparison::CallComparison(const calls::Interface& interface, const ComparisonRules& rules)
    : interface_{interface}, rules_{rules}, tolerance_{tolerance_for(interface, rules)} {}

std::optional<CallDifference> CallComparison::first_difference(std::string_view report, std::string_view answer) const {
    for (std::size_t line = 0; !answer.empty(); ++line) {
        const std::string_view found_line = take_until(report, "\n"), expected_line = take_until(answer, "\n");
        if (found_line == expected_line) {
            continue;
        }
        auto found = calls::parse_outcome(found_line), expected = calls::parse_outcome(expected_line);
        auto difference = found && expected ? compare(std::move(*found), std::move(*expected))
                                            : CallDifference{.expected = expected.value_or(calls::Outcome{})};
        if (difference) {
            difference->line = line;
            return difference;
        }
    }
    return std::nullopt;
}

std::optional<CallDifference> CallComparison::compare(calls::Outcome found, calls::Outcome expected) const {
    using enum CallDifference::Aspect;
    const auto differs = [&](CallDifference::Aspect aspect, std::size_t number = 0) {
        return CallDifference{0, aspect, std::move(expected), std::move(found), number};
    };
    if (found.ending == Ending::lacks || found.ending == Ending::refuses) {
        return differs(signature);
    }
    if (found.ending != expected.ending || !is_expected_exception(found, expected)) {
        return differs(thrown);
    }
    if (!matches(found.returned, expected.returned, tolerance_)) {
        return differs(returned);
    }
    if (!Comparison::accepts(rules_, found.printed, expected.printed)) {
        return differs(printed);
    }
    for (const auto* side : {&expected.changed, &found.changed}) {
        for (const auto& [number, value] : *side) {
            if (!found.changed.contains(number) || !expected.changed.contains(number) ||
                !matches(found.changed.at(number), expected.changed.at(number), tolerance_)) {
                return differs(argument, number);
            }
        }
    }
    return std::nullopt;
}

Message CallComparison::sentence(const CallDifference& difference, const calls::Line& line) const {
    using enum CallDifference::Aspect;
    calls::Line bare = line;
    bare.target.clear();
    const std::string call = shortened(written(bare));
    switch (difference.aspect) {
        case signature:
            return about_signature(interface_, difference.found, call);
        case thrown:
            return about_throwing(difference.found, difference.expected, call);
        case returned:
            return about_result(difference.found, difference.expected, bare);
        case printed:
            return about_printing(difference.found, difference.expected, call);
        case argument:
            return about_argument(difference, call);
        case unreported:
            break;
    }
    return say("`{0}` never returns: your code ends the program.", call);
}

Finding CallComparison::finding(const TestCase& test, const Excerpt& report) const {
    const auto difference = first_difference(report.text, read_file(test.answer));
    if (!difference) {
        return {.fraction = 1};
    }
    const auto lines = calls::parse_test(read_file(test.input)).lines;
    const calls::Line& line = lines.at(std::min(difference->line, lines.size() - 1));
    if (difference->aspect == CallDifference::Aspect::unreported && report.is_cut()) {
        return {Verdict::wrong_answer,
                say("`{0}` returns or prints far more than it should.", shortened(written(line)))};
    }
    return {.verdict = difference->is_crash() ? Verdict::runtime_error : Verdict::wrong_answer,
            .detail = sentence(*difference, line),
            .fault = difference->is_crash() ? Fault::uncaught_exception : Fault::none};
}

}  // namespace gavel::pipeline
