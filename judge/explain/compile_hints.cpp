#include "judge/explain/compile_hints.hpp"

#include <fmt/format.h>

#include <set>

#include "judge/explain/habits/habits.hpp"
#include "judge/explain/text/reports.hpp"
#include "judge/explain/text/scanning.hpp"

namespace gavel::explain {
namespace {

// A program in another language altogether fails on its first few lines.
constexpr int last_line_of_foreign_error = 5;

struct Repair {
    std::string source;
    Diagnosis hint;
};

void add_missing_includes(std::vector<Repair>& repairs, const std::string& source, const Diagnosis& error,
                          std::string_view log) {
    std::set<std::string> includes;
    for (const std::string_view line : lines_of(log)) {
        if (const auto header = between(line, "#include <", ">");
            holds(line, "is defined in header") && !header.empty()) {
            includes.insert(fmt::format("#include <{}>", header));
        }
    }
    if (!includes.empty()) {
        repairs.push_back(
            {fmt::format("{}\n{}", fmt::join(includes, "\n"), source),
             {Cause::missing_include,
              say("This compiles once you add `{0}`.", fmt::to_string(fmt::join(includes, "`, `"))), error.line}});
    }
}

// A compiler misses a semicolon either on its own line or at the next statement.
void add_semicolons(std::vector<Repair>& repairs, const std::string& source, const Diagnosis& error) {
    if (error.sentence.arguments.empty() || !holds(error.sentence.arguments.front().quotation, "expected")) {
        return;
    }
    const auto lines = lines_of(source);
    for (int line = error.line, tried = 0; line > 0 && tried < 2; --line) {
        const std::string_view whole = lines.at(static_cast<std::size_t>(line - 1));
        const std::string_view code = whole.substr(0, whole.find("//"));
        if (const std::size_t last = code.find_last_not_of(" \t\r"); last != std::string_view::npos) {
            ++tried;
            if (code[last] != ';' && code[last] != '{') {
                const auto end = static_cast<std::size_t>(code.data() - source.data()) + last + 1;
                repairs.push_back({std::string{source}.insert(end, ";"),
                                   {Cause::missing_semicolon,
                                    say("This compiles once you add a semicolon to line {0}.", line), line}});
            }
        }
    }
}

Diagnosis compiles_as(const std::string& language, const Diagnosis& error) {
    return {Cause::other_language, say("This compiles as {0}.", language), error.line};
}

// `family` tries its standards from the newest to the oldest.
Diagnosis name_standard(const std::vector<config::Language>& languages, const config::Language& family,
                        const std::string& compiled, const Diagnosis& error, std::string_view log) {
    const auto name_of = [&](const std::string& id) { return config::find_language(languages, id)->name; };
    const std::string message = error.sentence.arguments.empty() ? "" : error.sentence.arguments.front().quotation;
    const std::string name{holds(message, "‘") ? between(message, "to ‘", "’ is ambiguous")
                                               : between(message, "to '", "' is ambiguous")};
    const auto place = std::ranges::find(family.tries, compiled);
    if (place != family.tries.begin() && place != family.tries.end() && !name.empty() && holds(log, "std::" + name)) {
        return {Cause::name_clash,
                say("This compiles as {0}: `{1}` clashes with `std::{1}` since {2}.", name_of(compiled), name,
                    name_of(*std::prev(place))),
                error.line};
    }
    return compiles_as(name_of(compiled), error);
}

std::optional<Diagnosis> find_hint(TaskRunner& runner, const std::vector<config::Language>& languages,
                                   const Source& source, const Diagnosis& error, std::string_view log) {
    std::vector<Repair> repairs;
    add_missing_includes(repairs, source.bytes, error, log);
    add_semicolons(repairs, source.bytes, error);
    for (const Repair& repair : repairs) {
        if (runner.compile(Source{source.language, repair.source}).executable) {
            return repair.hint;
        }
    }
    // Any word is a Python program, so a source without a call proves nothing.
    const bool may_be_foreign = error.line > 0 && error.line <= last_line_of_foreign_error && holds(source.bytes, "(");
    std::set<std::string> extensions{config::find_language(languages, source.language)->extensions.front()};
    for (const config::Language& language : languages) {
        const bool related = std::ranges::count(language.tries, source.language) > 0;
        if (language.installed &&
            (related || (may_be_foreign && extensions.insert(language.extensions.front()).second))) {
            if (const Build build = runner.compile(Source{language.id, source.bytes}); build.executable) {
                return related ? name_standard(languages, language, build.language, error, log)
                               : compiles_as(language.name, error);
            }
        }
    }
    return std::nullopt;
}

}  // namespace

Explanation explain_compile_error(TaskRunner& runner, const std::vector<config::Language>& languages,
                                  const Source& source, std::string_view log) {
    const config::Language& language = *config::find_language(languages, source.language);
    const Diagnosis error = read_compile_log(log, file_name_for(language), source.bytes);
    Explanation explanation = explanation_of(error);
    until_out_of_time([&] {
        if (const auto habits = habits_in_compiling(runner, source, language, log)) {
            explanation = *habits;
            explanation.sentences.push_back(error.sentence);
        } else if (const auto hint = find_hint(runner, languages, source, error, log)) {
            explanation = explanation_of(*hint);
            explanation.sentences.push_back(error.sentence);
        }
    });
    return explanation;
}

}  // namespace gavel::explain
