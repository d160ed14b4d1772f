#include "judge/explain/text/reports.hpp"

#include <boost/algorithm/string/trim.hpp>
#include <fmt/core.h>

#include <cctype>
#include <initializer_list>
#include <map>

#include "judge/explain/text/faulty_file.hpp"
#include "judge/explain/text/runtime_reports.hpp"
#include "judge/explain/text/scanning.hpp"
#include "judge/model/tokens.hpp"

namespace gavel::explain {
namespace {

constexpr std::size_t fewest_recursive_frames = 10;
constexpr std::size_t no_place = std::string_view::npos;

// The cause's plain sentence serves where the report lacks one of the quotes.
template <typename... Quotes>
Diagnosis quoting(Cause cause, std::string_view pattern, const Quotes&... quotes) {
    return (quotes.empty() || ...) ? Diagnosis{cause} : Diagnosis{cause, say(pattern, quotation_of(quotes)...)};
}

Diagnosis uncaught(std::string_view exception) {
    Diagnosis error = quoting(Cause::uncaught_exception, translatable("An exception is not caught: `{0}`."), exception);
    error.report = quotation_of(exception);
    return error;
}

Diagnosis first_error(std::string_view message, int line) {
    Diagnosis error = quoting(Cause::first_error, translatable("The first error: `{0}`"), message);
    error.report = quotation_of(message);
    error.line = line;
    return error;
}

std::optional<Cause> cause_named_in(std::string_view text,
                                    std::initializer_list<std::pair<std::string_view, Cause>> signs) {
    const auto* sign = std::ranges::find_if(signs, [&](const auto& entry) { return holds(text, entry.first); });
    return sign == signs.end() ? std::nullopt : std::optional{sign->second};
}

// The source's own lines in the first stack trace, in its order.
std::vector<int> frames_in(std::string_view trace, std::string_view before_number) {
    std::vector<int> frames;
    for (const std::string_view line : lines_of(trace.substr(0, trace.find("\n\n")))) {
        if (const int number = number_after(line, before_number); number > 0) {
            frames.push_back(number);
        }
    }
    return frames;
}

// The innermost frame of a stack overflow is wherever the stack happened to end. The call that recurs is the cause.
Diagnosis located(Diagnosis diagnosis, const std::vector<int>& innermost_first) {
    diagnosis.line = innermost_first.empty() ? 0 : innermost_first.front();
    if (diagnosis.cause == Cause::deep_recursion) {
        std::map<int, int> counts;
        for (const int line : innermost_first) {
            if (++counts[line] > counts[diagnosis.line]) {
                diagnosis.line = line;
            }
        }
    }
    return diagnosis;
}

// Turns the type `int [8][8]` into `int grid[8][8]`, given the source line up to the subscript's closing bracket.
std::string with_array_name(std::string_view type, std::string_view code) {
    std::string outer;
    for (bool own = true; code.ends_with(']'); own = false) {
        int depth = 0;
        do {
            depth += static_cast<int>(code.back() == ']') - static_cast<int>(code.back() == '[');
            code.remove_suffix(1);
        } while (depth > 0 && !code.empty());
        outer += own ? "" : "[…]";
    }
    const auto start = std::find_if(code.rbegin(), code.rend(),
                                    [](unsigned char letter) { return std::isalnum(letter) == 0 && letter != '_'; });
    const std::size_t bracket = std::min(type.find('['), type.size());
    return fmt::format("{}{}{}{}", type.substr(0, bracket), std::string{start.base(), code.end()}, outer,
                       type.substr(bracket));
}

// `report` starts with FILE:LINE:COLUMN: runtime error: MESSAGE.
Diagnosis read_undefined_behaviour(std::string_view report, std::string_view file, std::string_view source) {
    const std::string_view message = between(report, "runtime error: ", "\n");
    const std::string place = fmt::format("/{}:", file);
    const std::vector<int> frames = frames_in(report, place);
    Diagnosis diagnosis =
        quoting(Cause::undefined_behaviour, translatable("Your program has undefined behaviour: {0}."), message);
    if (message.starts_with("index ")) {
        const auto lines = lines_of(source);
        const int line = number_after(report.substr(0, report.find('\n')), place);
        const auto column = static_cast<std::size_t>(number_after(report, fmt::format("{}{}:", place, line)));
        const std::string_view code =
            line > 0 && line <= std::ssize(lines) ? lines[static_cast<std::size_t>(line - 1)].substr(0, column) : "";
        diagnosis =
            quoting(Cause::index_outside, translatable("Index {0} is outside `{1}`."), between(message, "index ", " "),
                    with_array_name(between(message, "type '", "'"), code.ends_with(']') ? code : ""));
    } else if (holds(message, " cannot be represented in type") && !holds(message, "shift")) {
        std::string_view sum = message.substr(0, message.find(" cannot be"));
        sum.remove_prefix(holds(sum, ": ") ? sum.find(": ") + 2 : 0);
        diagnosis =
            quoting(Cause::signed_overflow, translatable("A signed integer overflows: `{0}` does not fit in `{1}`."),
                    sum, between(message, "type '", "'"));
    } else if (const auto cause = cause_named_in(message, {{"null pointer", Cause::null_pointer},
                                                           {"shift exponent", Cause::bad_shift},
                                                           {"division by zero", Cause::division_by_zero},
                                                           {"without returning a value", Cause::missing_return},
                                                           {"insufficient space", Cause::memory_outside}})) {
        diagnosis = {*cause};
    }
    return located(diagnosis, frames);
}

// What the program said just before it aborted.
Diagnosis read_last_words(std::string_view words) {
    if (const std::size_t at = words.rfind("terminate called"); at != no_place) {
        words.remove_prefix(at);
        if (holds(words, "_M_range_check") || holds(words, "basic_string::at")) {
            return {Cause::index_outside};
        }
        const std::string_view what = between(words, "what():  ", "\n");
        return uncaught(fmt::format("{}{}{}", between(words, "of '", "'"), what.empty() ? "" : ": ", what));
    }
    if (const std::size_t at = words.rfind("Assertion "); at != no_place) {
        // The C library opens its quotes with a backtick, and libstdc++ does not.
        const std::string_view library_rule = between(words.substr(at), "Assertion '", "' failed");
        if (library_rule.empty()) {
            return quoting(Cause::failed_assertion, translatable("The assertion `{0}` fails."),
                           between(words.substr(at), "`", "' failed"));
        }
        return {cause_named_in(library_rule, {{"empty()", Cause::empty_container}, {"size()", Cause::index_outside}})
                    .value_or(Cause::undefined_behaviour)};
    }
    return {Cause::crashes};
}

Diagnosis read_address_error(std::string_view before, std::string_view report, std::string_view file) {
    const std::string_view headline = between(report, "AddressSanitizer: ", "\n");
    const std::vector<int> frames = frames_in(report, fmt::format("/{}:", file));
    Diagnosis diagnosis{cause_named_in(headline, {{"stack-overflow", Cause::deep_recursion},
                                                  {"use-after-", Cause::freed_memory},
                                                  {"double-free", Cause::freed_memory},
                                                  {"buffer-", Cause::memory_outside},
                                                  {"negative-size", Cause::memory_outside},
                                                  {"allocat", Cause::huge_allocation},
                                                  {"FPE", Cause::division_by_zero},
                                                  {"ILL", Cause::crashes},
                                                  {"SEGV", Cause::wild_pointer},
                                                  {"BUS", Cause::wild_pointer}})
                            .value_or(Cause::undefined_behaviour)};
    if (headline.starts_with("ABRT")) {
        diagnosis = read_last_words(before);
    } else if (diagnosis.cause == Cause::wild_pointer && holds(report, "points to the zero page")) {
        diagnosis = {Cause::null_pointer};
    } else if (diagnosis.cause == Cause::memory_outside) {
        // The first wording is that of GCC 12, and the second that of later ones.
        const auto array = between(report, "to the right of global variable '", "'");
        diagnosis = quoting(diagnosis.cause, translatable("Your program reads or writes outside `{0}`."),
                            array.empty() ? between(report, "after global variable '", "'") : array);
    } else if (diagnosis.cause == Cause::deep_recursion && frames.size() < fewest_recursive_frames) {
        diagnosis = {Cause::large_locals};
    } else if (diagnosis.cause == Cause::deep_recursion) {
        // The stack may run out anywhere in the innermost call. The next frame is at the call that recurs.
        return located(diagnosis, {frames.begin() + 1, frames.end()});
    }
    return located(diagnosis, frames);
}

Diagnosis read_exception(std::string_view exception) {
    const auto cause =
        cause_named_in(exception.substr(0, exception.find(':')), {{"RecursionError", Cause::deep_recursion},
                                                                  {"StackOverflowError", Cause::deep_recursion},
                                                                  {"IndexError", Cause::index_outside},
                                                                  {"IndexOutOfBounds", Cause::index_outside},
                                                                  {"NullPointerException", Cause::null_pointer},
                                                                  {"ZeroDivisionError", Cause::division_by_zero},
                                                                  {"EOFError", Cause::input_exhausted},
                                                                  {"AssertionError", Cause::failed_assertion}});
    return cause ? Diagnosis{*cause} : uncaught(exception);
}

std::string last_line_of(std::string_view text) {
    const std::string trimmed = boost::trim_copy(std::string{text});
    return trimmed.substr(trimmed.rfind('\n') + 1);
}

std::optional<Diagnosis> read_any_report(std::string_view errors, std::string_view file, std::string_view source) {
    if (const auto crash = crash_in(errors, file)) {
        return located(crash->cause ? Diagnosis{*crash->cause} : uncaught(crash->message), crash->frames);
    }
    if (const std::size_t at = errors.rfind("ERROR: AddressSanitizer: "); at != no_place) {
        return read_address_error(errors.substr(0, at), errors.substr(at), file);
    }
    if (const std::size_t at = errors.rfind(": runtime error: "); at != no_place) {
        return read_undefined_behaviour(errors.substr(errors.rfind('\n', at) + 1), file, source);
    }
    if (const std::size_t at = errors.rfind("Traceback (most recent call last)"); at != no_place) {
        std::vector<int> frames = frames_in(errors.substr(at), fmt::format("{}\", line ", file));
        std::ranges::reverse(frames);
        return located(read_exception(last_line_of(errors)), frames);
    }
    if (const std::size_t at = errors.rfind("Exception in thread "); at != no_place) {
        const std::string_view trace = errors.substr(at);
        const std::string_view exception = between(trace, "\" ", "\n");
        const bool exhausted = holds(exception, "NoSuchElementException") && holds(trace, "java.util.Scanner.");
        return located(exhausted ? Diagnosis{Cause::input_exhausted} : read_exception(exception),
                       frames_in(trace, fmt::format("({}:", file)));
    }
    return std::nullopt;
}

// The linker knows no lines. 0 when the source lacks the name.
int line_naming(std::string_view name, std::string_view source) {
    const std::vector<Token> tokens = tokens_of(source, Syntax::c_like);
    const auto token = std::ranges::find(tokens, name, &Token::text);
    return token == tokens.end() ? 0 : token->line;
}

Diagnosis within(Diagnosis diagnosis, std::string_view source) {
    if (diagnosis.line < 0 || diagnosis.line > std::ssize(lines_of(source))) {
        diagnosis.line = 0;
    }
    return diagnosis;
}

}  // namespace

std::optional<Diagnosis> read_report(std::string_view errors, std::string_view file, std::string_view source) {
    const auto diagnosis = read_any_report(errors, file, source);
    return diagnosis ? std::optional{within(*diagnosis, source)} : std::nullopt;
}

std::optional<Diagnosis> read_report(std::string_view errors, const Source& source, const config::Language& language) {
    const std::string file = file_of_innermost_frame(errors, source);
    auto diagnosis =
        read_report(errors, file.empty() ? file_name_for(source, language) : base_name(file), source.file(file));
    if (diagnosis) {
        diagnosis->file = file;
    }
    return diagnosis;
}

Diagnosis read_compile_log(std::string_view log, std::string_view file, std::string_view source) {
    if (const auto error = first_error_in(log, file)) {
        return within(first_error(error->message, error->line), source);
    }
    if (const int line = number_after(log, fmt::format("{}\", line ", file)); line > 0) {
        return within(first_error(last_line_of(log), line), source);
    }
    if (log.starts_with("Sorry: ")) {  // How Python reports bad indentation.
        return within(first_error(between(log, "Sorry: ", " ("), number_after(log, ", line ")), source);
    }
    // An error inside a header comes after the line of the source that led there.
    int latest = 0;
    for (const std::string_view line : lines_of(log)) {
        const int number = number_after(line, fmt::format("{}:", file));
        if (number > 0 && !holds(line, "warning: ") && !holds(line, "note: ")) {
            latest = number;
        }
        if (holds(line, "error: ") && !line.starts_with(' ')) {
            std::string message{between(line, "error: ", "\n")};
            if (message == "cannot find symbol") {  // Java names it further down.
                message += fmt::format(": {}", trimmed(between(log, "symbol:", "\n")));
            }
            const bool is_linkers = message.starts_with(undefined_symbol);
            return within(first_error(message, is_linkers ? line_naming(between(message, undefined_symbol, "("), source)
                                                          : latest),
                          source);
        }
    }
    return {Cause::first_error};
}

}  // namespace gavel::explain
