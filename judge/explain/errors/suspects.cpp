#include "judge/explain/errors/suspects.hpp"

#include <optional>

#include "judge/explain/habits/places.hpp"
#include "judge/explain/text/scanning.hpp"
#include "judge/model/tokens.hpp"

namespace gavel::explain {
namespace {

struct Warning {
    int line = 0;
    std::size_t offset = 0;  // In the source.
    std::string words;
    std::string function;
    Span replaced;  // By GCC's own fix, if it has one.
    std::string replacement;
};

// `position` starts with LINE:COLUMN, in bytes from 1.
std::size_t offset_of(std::string_view position, std::string_view source, const std::vector<std::string_view>& lines) {
    const int line = number_after(position, "");
    if (line < 1 || line > std::ssize(lines)) {
        return source.size();
    }
    const std::string_view text = lines[static_cast<std::size_t>(line - 1)];
    const auto column = static_cast<std::size_t>(std::max(number_after(position, ":"), 1));
    return static_cast<std::size_t>(text.data() - source.data()) + std::min(column - 1, text.size());
}

std::vector<Warning> warnings_in(std::string_view log, std::string_view file, std::string_view source) {
    constexpr std::size_t most_warnings = 50;
    const std::string plain = replaced(replaced(log, "‘", "'"), "’", "'");
    const std::vector<std::string_view> lines = lines_of(source);
    std::vector<Warning> warnings;
    std::string_view function;
    bool follows_a_warning = false;
    for (const std::string_view line : lines_of(plain)) {
        const std::string_view position = between(line, fmt::format("{}:", file), " ");
        if (line.starts_with("fix-it:") && follows_a_warning) {
            const std::string_view range = between(line, ":{", "}");
            const std::size_t begin = offset_of(range, source, lines);
            warnings.back().replaced = {begin, std::max(begin, offset_of(between(range, "-", "}"), source, lines))};
            warnings.back().replacement = between(line, "}:\"", "\"");
        }
        follows_a_warning = holds(line, ": warning: ") && offset_of(position, source, lines) < source.size();
        if (follows_a_warning) {
            warnings.push_back({number_after(position, ""), offset_of(position, source, lines),
                                std::string{between(line, ": warning: ", " [-W")}, std::string{function}});
        } else if (holds(line, ": In function '")) {
            function = between(line, "function '", "'");
        }
        if (warnings.size() == most_warnings) {
            break;
        }
    }
    return warnings;
}

using TokenAt = std::vector<Token>::const_iterator;

int depth_change(const Token& token) {
    return token.text == "(" || token.text == "[" ? 1 : token.text == ")" || token.text == "]" ? -1 : 0;
}

// Of the call whose format string holds the offset. Arguments count from 1.
std::optional<Span> argument_of(const std::vector<Token>& tokens, std::size_t offset, int number) {
    auto at = std::ranges::find_if(tokens, [&](const Token& token) { return token.end() > offset; });
    for (int depth = 0; at != tokens.begin() && depth <= 0;) {
        depth += depth_change(*--at);
    }
    std::optional<Span> argument;
    for (int depth = 1, current = 1; tokens.end() - at > 1;) {
        depth += depth_change(*++at);
        if (depth == 0) {
            return argument;
        }
        if (depth == 1 && at->text == ",") {
            ++current;
        } else if (current == number) {
            argument = Span{argument ? argument->begin : at->begin, at->end()};
        }
    }
    return std::nullopt;
}

std::optional<Suspect> format_suspect(const Warning& warning, const std::string& source,
                                      const std::vector<Token>& tokens) {
    const std::string format{between(warning.words, "format '", "'")};
    std::string wanted{between(warning.words, "argument of type '", "'")};
    std::string given{between(warning.words, "has type '", "'")};
    const auto argument = argument_of(tokens, warning.offset, number_after(warning.words, "but argument "));
    if (!argument || wanted.empty()) {
        return std::nullopt;
    }
    const std::string code = quotation_of(argument->in(source));
    const auto suspect = [&](Span place, std::string change, Cause cause, Message sentence) {
        return Suspect{place, std::move(change), {cause, std::move(sentence), warning.line}, true};
    };
    if (wanted.ends_with('*') && !given.ends_with('*') && !format.ends_with('s')) {
        return suspect({argument->begin, argument->begin}, "&", Cause::missing_ampersand,
                       say("Line {0}: `scanf` needs the address of `{1}`. Write `&{1}`.", warning.line, code));
    }
    if (!wanted.ends_with('*') && code.starts_with('&')) {
        return suspect({argument->begin, argument->begin + 1}, "", Cause::wrong_format,
                       say("Line {0} prints the address of `{1}`, and not its value. Remove the `&`.", warning.line,
                           code.substr(1)));
    }
    if (warning.replacement.empty()) {
        return std::nullopt;
    }
    if (wanted.ends_with('*') && given.ends_with('*')) {
        wanted = trimmed(wanted.substr(0, wanted.size() - 1));
        given = trimmed(given.substr(0, given.size() - 1));
    }
    return suspect(
        warning.replaced, warning.replacement, Cause::wrong_format,
        say("Line {0}: `{1}` is for `{2}`, but it is given a value of type `{3}`. Write `{4}`, or change the type.",
            warning.line, quotation_of(warning.replaced.in(source)), quotation_of(wanted), quotation_of(given),
            quotation_of(warning.replacement)));
}

// The parenthesis that closes the one at `open`, or `end`.
TokenAt closing(TokenAt open, TokenAt end) {
    int depth = 0;
    return std::find_if(open, end, [&](const Token& token) { return (depth += depth_change(token)) == 0; });
}

}  // namespace

std::vector<Suspect> suspects_in_warnings(std::string_view log, std::string_view file, const std::string& source) {
    const std::vector<Token> tokens = tokens_of(source, Syntax::c_like);
    std::vector<Suspect> suspects;
    for (const Warning& warning : warnings_in(log, file, source)) {
        if (warning.words.starts_with("format '")) {
            if (auto suspect = format_suspect(warning, source, tokens)) {
                suspects.push_back(std::move(*suspect));
            }
        } else if (holds(warning.words, "assignment used as truth value")) {
            const auto sign = std::ranges::find_if(
                tokens, [&](const Token& token) { return token.begin >= warning.offset && token.text == "="; });
            if (sign != tokens.end() && sign->line == warning.line) {
                suspects.push_back(
                    {{sign->begin, sign->end()},
                     "==",
                     {Cause::assignment_in_condition,
                      say("Line {0}: `=` in the condition changes the variable. To compare, write `==`.", sign->line),
                      sign->line}});
            }
        }
    }
    std::ranges::stable_sort(suspects, {}, [](const Suspect& suspect) { return suspect.place.begin; });
    return suspects;
}

std::vector<Suspect> stray_semicolons(const std::string& source) {
    constexpr std::ptrdiff_t longest_header = 200;
    const std::vector<Token> tokens = tokens_of(source, Syntax::c_like);
    const auto column_of = [&](const Token& token) { return token.begin - source.rfind('\n', token.begin); };
    std::vector<Suspect> suspects;
    for (auto keyword = tokens.begin(); keyword != tokens.end(); ++keyword) {
        if (keyword->text != "for" && keyword->text != "while" && keyword->text != "if") {
            continue;
        }
        const auto end = keyword + std::min(longest_header, tokens.end() - keyword);
        const auto close = closing(keyword + 1, end);
        if (end - close < 3 || close->text != ")" || close[1].text != ";") {
            continue;
        }
        const Token& next = close[2];
        // An empty loop that is meant has nothing indented under it.
        if (next.text == "{" || (next.line > close->line && column_of(next) > column_of(*keyword))) {
            suspects.push_back({{close[1].begin, close[1].end()},
                                "",
                                {Cause::stray_semicolon,
                                 say("Line {0}: the `;` after `{1} (…)` ends that statement, so what follows is no "
                                     "part of it. Remove the `;`.",
                                     close->line, keyword->text),
                                 close->line}});
        }
    }
    return suspects;
}

std::vector<Suspect> returns_of_main(const std::string& source) {
    const std::vector<Token> tokens = tokens_of(source, Syntax::c_like);
    std::vector<Suspect> suspects;
    int depth = 0;
    for (auto at = std::ranges::find(tokens, "main", &Token::text); at != tokens.end(); ++at) {
        depth += at->text == "{" ? 1 : 0;
        if (at->text == "}" && --depth == 0) {
            break;
        }
        if (at->text != "return") {
            continue;
        }
        const auto end = std::ranges::find(at, tokens.end(), ";", &Token::text);
        if (end == tokens.end()) {
            break;
        }
        if (const Span value{at->end(), end->begin}; trimmed(value.in(source)) != "0") {
            const bool is_unconditional = depth == 1 && (at[-1].text == ";" || at[-1].text == "}");
            suspects.push_back(
                {value,
                 " 0",
                 {Cause::exit_status,
                  say("Line {0}: `main` returns something else than 0, which counts as a crash. Write `return 0;`.",
                      at->line),
                  at->line},
                 is_unconditional});
        }
        at = end;
    }
    return suspects;
}

std::vector<Suspect> unconverted_inputs(const std::string& source) {
    std::vector<Suspect> suspects;
    for (const Place& read : places_of(source, R"(= *\K(input\(\)(?:\.split\(\))?)(?=[ \t]*(?:#|$)))")) {
        const std::string change = holds(read.quote, "split") ? "list(map(int, input().split()))" : "int(input())";
        suspects.push_back(
            {{read.begin, read.begin + read.length},
             change,
             {Cause::text_as_number,
              say("Line {0}: `{1}` gives text, and not numbers. Write `{2}`.", read.line, read.quote, change),
              read.line}});
    }
    return suspects;
}

std::vector<Suspect> ends_without_return(std::string_view log, std::string_view file, const std::string& source) {
    std::vector<Suspect> ends;
    for (const Warning& warning : warnings_in(log, file, source)) {
        if (holds(warning.words, "control reaches end of non-void") && source[warning.offset] == '}') {
            ends.push_back({{warning.offset, warning.offset},
                            "",
                            {Cause::missing_return,
                             say("Line {0}: `{1}` ends here without `return`, and its result is used. Return a value "
                                 "on every path.",
                                 warning.line, quotation_of(warning.function)),
                             warning.line}});
        }
    }
    return ends;
}

std::string with_changes(std::string source, std::vector<Suspect> suspects) {
    std::ranges::sort(suspects, std::greater{}, [](const Suspect& suspect) { return suspect.place.begin; });
    for (const Suspect& suspect : suspects) {
        source.replace(std::min(suspect.place.begin, source.size()), suspect.place.end - suspect.place.begin,
                       suspect.change);
    }
    return source;
}

}  // namespace gavel::explain
