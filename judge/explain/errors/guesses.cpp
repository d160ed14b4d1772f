#include "judge/explain/errors/guesses.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "judge/explain/habits/places.hpp"
#include "judge/model/language_profile.hpp"

namespace gavel::explain {
namespace {

struct GuessRule {
    std::vector<std::string_view> languages;  // By their ICPC codes.
    Cause cause = Cause::habit;
    std::string_view sentence;  // {0} is the line and {1} the pattern's first group.
    std::string_view pattern;
    std::string_view replace;  // Within what the pattern has matched.
    std::string_view by;       // {0} is the first group.
    // Each try costs a compilation, so one is made only if these are found too.
    std::string_view in_output;
    std::string_view in_answer;
};

const std::vector<GuessRule>& guess_rules() {
    static const std::vector<std::string_view> python{"python3"};
    static const std::vector<std::string_view> all{"c", "cpp", "java", "python3"};
    constexpr std::string_view has_decimals = R"(\d\.\d*[1-9])";
    static const std::vector<GuessRule> rules{
        // A `float` leaves a division as it is unless both sides are whole numbers.
        {.languages = {"c", "cpp", "java"},
         .cause = Cause::wrong_type,
         .sentence = translatable("Line {0} divides two whole numbers, which drops the decimals. Give one of them "
                                  "decimals first, as in `1.0 * a / b`."),
         .pattern = R"(/(?!=|\s*\d+\.))",
         .replace = "/",
         .by = "*1.0f/",
         .in_answer = has_decimals},
        {.languages = python,
         .cause = Cause::wrong_type,
         .sentence = translatable("Line {0}: `//` drops the decimals. Divide with `/`."),
         .pattern = "//",
         .replace = "//",
         .by = "/",
         .in_answer = has_decimals},
        {.languages = {"java"},
         .cause = Cause::signed_overflow,
         .sentence = translatable("Line {0}: a result grows too large for `int`. Write `long`."),
         .pattern = R"((?<!\()\bint(?= +\w+ *[=,;]))",
         .replace = "int",
         .by = "long",
         .in_answer = R"((?<![\d.])\d{10})"},
        {.languages = all,
         .sentence = translatable("Line {0}: `=+` replaces the value. To add to it, write `+=`."),
         .pattern = R"((?<![-+*/=<>!])=\+(?!\+))",
         .replace = ".+",
         .by = "+="},
        {.languages = all,
         .sentence = translatable("Line {0} compares `{1}` only with the first value, and takes each other one for a "
                                  "condition of its own. Repeat `{1} ==` before each."),
         .pattern = R"(\b([\w\[\]]+) *== *('[^'\n]*'|"[^"\n]*"|\d+)(?: *(?:or|\|\|) *(?2))+(?= *[:)]))",
         .replace = R"(\bor\b|\|\|)",
         .by = "$& {0} =="},
        {.languages = {"c", "cpp"},
         .sentence = translatable("Line {0} chains two comparisons, so the second is made with the first one's 0 or 1, "
                                  "and not with `{1}`. Write them as in `a < {1} && {1} < b`."),
         .pattern = R"(\b[\w.']+ *(?|<=? *(\w+)(?= *<=? *[\w.']+ *[)&|])|>=? *(\w+)(?= *>=? *[\w.']+ *[)&|])))",
         .replace = R"(\z)",
         .by = " && {0}"},
        {.languages = {"java", "python3"},
         .sentence = translatable("Line {0} makes a new text and throws it away. To keep it, start the line with "
                                  "`{1} =`."),
         .pattern = R"(^[ \t]*\K(\w+)\.(?:lower|upper|[lr]?strip|replace|to(?:Lower|Upper)Case|trim)\()",
         .replace = R"(\A)",
         .by = "{0} = "},
        {.languages = python,
         .sentence = translatable("Line {0} prints the braces as they stand. Put an `f` before the opening quote."),
         .pattern = R"((?<=[ (,])(["'])[^"'\n]*\{[\w(][^"'\n]*\1(?!\.format))",
         .replace = R"(\A)",
         .by = "f",
         .in_output = R"(\{[\w(])"},
        {.languages = python,
         .cause = Cause::missing_return,
         .sentence = translatable("Line {0} prints `None`, since `{1}` returns nothing. Call it without `print`, or "
                                  "print what you mean to."),
         .pattern = R"(\bprint(?=\(([\w.]+)\([^\n]*\)\)[ \t]*$))",
         .replace = "print",
         .by = "",
         .in_output = R"(\bNone\b)"},
        {.languages = python,
         .sentence = translatable("Line {0} defines `{1}`, but nothing calls it. Add `{1}()` at the end, without "
                                  "indentation."),
         .pattern = R"(^def (\w+)\(\):(?:(?!\b\1\b).)*+\z)",
         .replace = R"(\z)",
         .by = "\n{0}()\n",
         .in_output = R"(\A\s*\z)"},
    };
    return rules;
}

}  // namespace

std::vector<Suspect> guesses_in(const std::string& source, const config::Language& language, const std::string& output,
                                const std::string& answer) {
    const Syntax syntax = profile_of(language.icpc_code).syntax;
    const std::vector<Token> tokens = tokens_of(source, syntax);
    // Python's texts may hold code.
    const auto is_code = [&](const Place& place) {
        const auto token = std::ranges::upper_bound(tokens, place.begin, {}, &Token::end);
        return token != tokens.end() && token->begin <= place.begin &&
               (token->kind != Token::Kind::literal || syntax == Syntax::python);
    };
    const auto shows = [](const std::string& text, std::string_view sign) {
        return sign.empty() || !places_of(text, sign).empty();
    };
    std::vector<Suspect> guesses;
    for (const GuessRule& rule : guess_rules()) {
        if (std::ranges::count(rule.languages, language.icpc_code) == 0 || !shows(output, rule.in_output) ||
            !shows(answer, rule.in_answer)) {
            continue;
        }
        for (const Place& place : places_of(source, rule.pattern)) {
            if (is_code(place)) {
                guesses.push_back(
                    {{place.begin, place.begin + place.length},
                     with_replaced(source.substr(place.begin, place.length), rule.replace,
                                   fmt::format(fmt::runtime(rule.by), place.quote)),
                     {rule.cause, say(rule.sentence, place.line, quotation_of(place.quote)), place.line}});
            }
        }
    }
    std::ranges::stable_sort(guesses, {}, [](const Suspect& guess) { return guess.place.begin; });
    return guesses;
}

}  // namespace gavel::explain
