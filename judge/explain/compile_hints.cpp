#include "judge/explain/compile_hints.hpp"

#include <fmt/format.h>

#include <set>

#include "judge/explain/errors/known_errors.hpp"
#include "judge/explain/errors/missing_signs.hpp"
#include "judge/explain/errors/names.hpp"
#include "judge/explain/errors/suspects.hpp"
#include "judge/explain/habits/habits.hpp"
#include "judge/explain/text/faulty_file.hpp"
#include "judge/explain/text/reports.hpp"
#include "judge/explain/text/scanning.hpp"
#include "judge/model/language_profile.hpp"

namespace gavel::explain {
namespace {

// A program in another language altogether fails on its first few lines.
constexpr int last_line_of_foreign_error = 5;
constexpr std::size_t most_stray_semicolons = 2;

std::vector<Fix> fixes_for_includes(const Diagnosis& error, const std::string& source, std::string_view log) {
    std::set<std::string> includes;
    for (const std::string_view line : lines_of(log)) {
        if (const auto header = between(line, "#include <", ">");
            holds(line, "is defined in header") && !header.empty()) {
            includes.insert(fmt::format("#include <{}>", header));
        }
    }
    if (includes.empty()) {
        return {};
    }
    return {{fmt::format("{}\n{}", fmt::join(includes, "\n"), source),
             error.reworded(Cause::missing_include,
                            say("This compiles once you add `{0}`.", fmt::to_string(fmt::join(includes, "`, `"))))}};
}

// After one, a loop's variable is unknown, and an `else` has lost its `if`.
std::vector<Fix> fixes_for_stray_semicolons(const Diagnosis& error, const std::string& source) {
    std::vector<Fix> fixes;
    for (const Suspect& stray : stray_semicolons(source)) {
        if (fixes.size() < most_stray_semicolons) {
            fixes.push_back({with_changes(source, {stray}), stray.diagnosis});
            fixes.back().diagnosis.aside = error.sentence;
        }
    }
    return fixes;
}

std::vector<Fix> fixes_for(const Diagnosis& error, const std::string& source, const config::Language& language,
                           std::string_view log) {
    std::vector<Fix> fixes = fixes_for_includes(error, source, log);
    const auto add = [&](std::vector<Fix> more) { std::ranges::move(more, std::back_inserter(fixes)); };
    if (profile_of(language.icpc_code).syntax != Syntax::python) {
        add(fixes_for_stray_semicolons(error, source));
        add(fixes_for_brace(error, source));
        add(fixes_for_semicolon(error, source));
    }
    if (const auto known = known_error(error); known && known->diagnosis.cause == Cause::unknown_name) {
        add(fixes_for_name(known->subject, error, source, language));
    } else if (known && known->diagnosis.cause == Cause::no_main) {
        add(fixes_for_main(error, source));
    }
    return fixes;
}

// A beginner's program often has several errors, so it is enough to get past the first.
bool gets_further(TaskRunner& runner, const Source& source, const config::Language& language, const Fix& fix,
                  const Diagnosis& error) {
    const Build build = runner.compile(source.with_bytes(fix.source));
    if (build.executable || lines_of(fix.source).size() != lines_of(source.bytes).size()) {
        return build.executable.has_value();
    }
    const Diagnosis next = read_compile_log(build.log, file_name_for(source, language), fix.source);
    return next.report.starts_with(undefined_symbol)
               ? next.report != error.report
               : next.line > error.line && !error.report.starts_with(undefined_symbol);
}

Diagnosis compiles_as(const std::string& language, const Diagnosis& error) {
    return error.reworded(Cause::other_language, say("This compiles as {0}.", language));
}

// `family` tries its standards from the newest to the oldest.
Diagnosis name_standard(const std::vector<config::Language>& languages, const config::Language& family,
                        const std::string& compiled, const Diagnosis& error, std::string_view log) {
    const auto name_of = [&](const std::string& id) { return config::find_language(languages, id)->name; };
    const std::string& message = error.report;
    const std::string name{holds(message, "‘") ? between(message, "to ‘", "’ is ambiguous")
                                               : between(message, "to '", "' is ambiguous")};
    const auto place = std::ranges::find(family.tries, compiled);
    if (place != family.tries.begin() && place != family.tries.end() && !name.empty() && holds(log, "std::" + name)) {
        return error.reworded(Cause::name_clash, say("This compiles as {0}: `{1}` clashes with `std::{1}` since {2}.",
                                                     name_of(compiled), name, name_of(*std::prev(place))));
    }
    return compiles_as(name_of(compiled), error);
}

std::optional<Diagnosis> find_hint(TaskRunner& runner, const std::vector<config::Language>& languages,
                                   const Source& source, const Diagnosis& error, std::string_view log) {
    const config::Language& own = *config::find_language(languages, source.language);
    for (const Fix& fix : fixes_for(error, source.bytes, own, log)) {
        if (gets_further(runner, source, own, fix, error)) {
            return fix.diagnosis;
        }
    }
    // Any word is a Python program, so a source without a call proves nothing.
    const bool may_be_foreign = error.line > 0 && error.line <= last_line_of_foreign_error && holds(source.bytes, "(");
    std::set<std::string> extensions{own.extensions.front()};
    for (const config::Language& language : languages) {
        const bool related = std::ranges::count(language.tries, source.language) > 0;
        if (language.installed && holds(source.bytes, profile_of(language.icpc_code).telltale) &&
            (related || (may_be_foreign && extensions.insert(language.extensions.front()).second))) {
            if (const Build build = runner.compile(source.in_language(language.id)); build.executable) {
                return related ? name_standard(languages, language, build.language, error, log)
                               : compiles_as(language.name, error);
            }
        }
    }
    return std::nullopt;
}

// The repairs change the main file, and to compile it does not matter which that is.
Source led_by(const std::string& file, const Source& source) {
    SourceFiles others = source.files();
    others.erase(file);
    return {source.language, source.file(file), file, std::move(others)};
}

}  // namespace

Explanation explain_compile_error(TaskRunner& runner, const std::vector<config::Language>& languages,
                                  const Source& sent, std::string_view log) {
    const Source source = led_by(file_of_first_error(log, sent), sent);
    const config::Language& language = *config::find_language(languages, source.language);
    const Diagnosis error = read_compile_log(log, file_name_for(source, language), source.bytes);
    const auto known = known_error(error);
    Explanation explanation = explanation_of(known ? known->diagnosis : error);
    until_out_of_time([&] {
        if (const auto habits = habits_in_compiling(runner, source, language, log)) {
            explanation = *habits;
            explanation.sentences.push_back(error.sentence);
        } else if (const auto hint = find_hint(runner, languages, source, error, log)) {
            explanation = explanation_of(*hint);
        }
    });
    explanation.file = source.name;
    return explanation;
}

}  // namespace gavel::explain
