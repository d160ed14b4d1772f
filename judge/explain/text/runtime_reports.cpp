#include "judge/explain/text/runtime_reports.hpp"

#include <boost/regex.hpp>
#include <fmt/core.h>

#include <array>

#include "judge/explain/text/scanning.hpp"

namespace gavel::explain {
namespace {

constexpr std::size_t longest_report = 64 << 10;

// Regular expressions, in which FILE stands for the source's name. Bounded repeats keep a search linear.
struct Wording {
    std::string_view extension;
    const char* crash;          // The start of a report, with its `message`.
    const char* frame;          // With its `line`.
    const char* compile_error;  // With its `message` and `line`.
};

constexpr std::array wordings{
    // Before 1.73 the message comes first, in quotes.
    Wording{
        ".rs",
        R"(panicked at (?:'(?<message>.{0,500})', |.{0,200}:\n(?<message>.*))|(?<message>has overflowed its stack))",
        R"(/FILE:(?<line>\d+))", R"(^error(?:\[\w+\])?: (?<message>.*)\n *--> FILE:(?<line>\d+))"},
    Wording{".go", R"(^(?:panic|fatal error): (?<message>.*))", R"(/FILE:(?<line>\d+))",
            R"(FILE:(?<line>\d+):\d+: (?<message>.*))"},
    Wording{".cs", R"(^Unhandled Exception:\s+(?<message>.*))", R"(/FILE:(?<line>\d+))",
            R"(^FILE\((?<line>\d+),\d+\): error \w+: (?<message>.*))"},
    // The line of a `throw` stands above the message, and there is no stack unless an Error was thrown.
    Wording{".js", R"(^\S+:\d+\n.*\n[ \t]*\^+\n\n?(?<message>.*))", R"(/FILE:(?<line>\d+))",
            R"(FILE:(?<line>\d+)\n.*\n.*\n\n(?<message>SyntaxError.*))"},
    Wording{".pas", R"(^(?:(?<message>Runtime error \d+) at |An unhandled exception occurred.*\n(?<message>.*)))",
            R"(line (?<line>\d+) of \S{0,200}FILE)",
            R"(^FILE\((?<line>\d+)(?:,\d+)?\) (?:Error|Fatal): (?<message>.*))"},
};

// Pascal's error 201 is any value outside its range, and not only an index.
constexpr auto signs_of_causes = std::to_array<std::pair<std::string_view, Cause>>({
    {"index out of ", Cause::index_outside},
    {"IndexOutOfRange", Cause::index_outside},
    {"Index was out of range", Cause::index_outside},
    {"divide by zero", Cause::division_by_zero},
    {"divisor of zero", Cause::division_by_zero},
    {"Division by zero", Cause::division_by_zero},
    {"Runtime error 200", Cause::division_by_zero},
    {"nil pointer", Cause::null_pointer},
    {"NullReferenceException", Cause::null_pointer},
    {"Runtime error 216", Cause::wild_pointer},
    {"EAccessViolation", Cause::wild_pointer},
    {"overflowed its stack", Cause::deep_recursion},
    {"stack overflow", Cause::deep_recursion},
    {"StackOverflow", Cause::deep_recursion},
    {"Maximum call stack", Cause::deep_recursion},
});

const Wording* wording_for(std::string_view file) {
    const auto* found =
        std::ranges::find_if(wordings, [&](const Wording& row) { return file.ends_with(row.extension); });
    return found == wordings.end() ? nullptr : found;
}

boost::regex pattern_for(const char* pattern, std::string_view file) {
    return boost::regex{replaced(pattern, "FILE", fmt::format(R"(\Q{}\E)", file)), boost::regex::no_mod_s};
}

std::string_view group_of(const boost::cmatch& match, const char* name) {
    return {match[name].first, match[name].second};
}

int line_of(const boost::cmatch& match) {
    return parse_number<int>(group_of(match, "line")).value_or(0);
}

}  // namespace

std::optional<Crash> crash_in(std::string_view errors, std::string_view file) {
    const Wording* wording = wording_for(file);
    errors.remove_prefix(errors.size() - std::min(errors.size(), longest_report));
    boost::cmatch start;
    if (wording == nullptr ||
        !boost::regex_search(errors.begin(), errors.end(), start, pattern_for(wording->crash, file))) {
        return std::nullopt;
    }
    Crash crash{group_of(start, "message")};
    const auto* sign =
        std::ranges::find_if(signs_of_causes, [&](const auto& row) { return holds(crash.message, row.first); });
    if (sign != signs_of_causes.end()) {
        crash.cause = sign->second;
    }
    const boost::regex frame = pattern_for(wording->frame, file);
    for (boost::cregex_iterator next{start[0].first, errors.end(), frame}, end; next != end; ++next) {
        crash.frames.push_back(line_of(*next));
    }
    return crash;
}

std::optional<CompileError> first_error_in(std::string_view log, std::string_view file) {
    const Wording* wording = wording_for(file);
    boost::cmatch error;
    if (wording == nullptr ||
        !boost::regex_search(log.begin(), log.end(), error, pattern_for(wording->compile_error, file))) {
        return std::nullopt;
    }
    return CompileError{group_of(error, "message"), line_of(error)};
}

}  // namespace gavel::explain
