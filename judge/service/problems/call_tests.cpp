#include "judge/service/problems/call_tests.hpp"

#include <algorithm>

#include "judge/model/language_profile.hpp"
#include "judge/pipeline/calls/driver.hpp"
#include "judge/service/problems/catalogue.hpp"
#include "problems/calls/notation.hpp"
#include "problems/calls/report.hpp"
#include "problems/limits.hpp"
#include "support/strings.hpp"

namespace gavel::service {
namespace {

pipeline::Sources solver_sources(App& app, const Task& task) {
    const problems::Program& solver = task.definition.solver.value();
    pipeline::Sources sources{.language = solver.language};
    for (const auto& [name, key] : solver.files) {
        sources.files[name] = read_content(app, task.files.at(key), problems::limits::text_size);
    }
    return sources;
}

bool lacks_main(App& app, const Task& task) {
    const pipeline::Sources sources = solver_sources(app, task);
    const config::Language* language = language_of(sources, app.languages);
    if (language == nullptr || (language->icpc_code != "java" && !profile_of(language->icpc_code).is_c_or_cpp)) {
        return false;
    }
    return !interface_of(sources, *language).signatures.empty() &&
           std::ranges::none_of(sources.files, [](const auto& file) {
               const std::vector<Token> tokens = tokens_of(file.second, Syntax::c_like);
               return std::ranges::count(tokens, "main", &Token::text) > 0;
           });
}

bool has_any_test(const ProblemState& state) {
    return !state.task.tests.empty() || !state.held.empty();
}

// Calls `parse` on the file's text, and names the file in a refusal.
template <typename Parse>
auto parse_calls_file(const std::filesystem::path& file, std::string_view label, const Parse& parse) {
    try {
        if (std::filesystem::file_size(file) > problems::calls::largest_file) {
            throw bad_input("A file of calls may have {0} MB.", ByteSize{problems::calls::largest_file}.in_mib());
        }
        return parse(read_file(file));
    } catch (const Refused& error) {
        throw bad_input("{0}: {1}", label, error.refusal);
    }
}

}  // namespace

void read_interface(App& app, Task& task) {
    problems::Definition& definition = task.definition;
    if (!definition.solver) {
        throw bad_input("Calls need a solution, such as solution.py, which gives their answers.");
    }
    const pipeline::Sources sources = solver_sources(app, task);
    const config::Language* language = language_of(sources, app.languages);
    if (language == nullptr) {
        throw bad_input("the program is in no language that this judge knows");
    }
    definition.calls = interface_of(sources, *language);
    definition.languages = {language->icpc_code};
}

void follow_solver(App& app, ProblemState& state) {
    problems::Definition& definition = state.task.definition;
    if (has_any_test(state) ? definition.calls.has_value() : lacks_main(app, state.task)) {
        read_interface(app, state.task);
    } else if (definition.calls) {
        definition.calls.reset();
        definition.languages.clear();
    }
}

bool adopt_calls(App& app, ProblemState& state, std::span<const NewTest> tests) {
    const auto is_calls = [](const NewTest& test) { return extension_of(test.file()) == ".calls"; };
    if (!state.task.definition.calls && std::ranges::any_of(tests, is_calls)) {
        if (has_any_test(state)) {
            throw bad_input("This problem's tests are inputs for a whole program, so calls cannot join them.");
        }
        if (!state.task.definition.solver) {
            throw bad_input("Paste a solution first.");
        }
        read_interface(app, state.task);
    }
    return state.task.definition.calls.has_value();
}

std::vector<NewTest> split_calls(std::span<const NewTest> files, const std::filesystem::path& folder) {
    std::vector<NewTest> tests;
    for (const NewTest& file : files) {
        const auto parsed = parse_calls_file(file.input, file.label, problems::calls::parse_tests);
        if (parsed.empty()) {
            throw bad_input("{0}: {1}", file.label, say("Write at least one call, such as area(2, 3)."));
        }
        if (parsed.size() > 1 && (file.name || file.answer)) {
            throw bad_input("{0} holds several tests, so it takes no name or answer. A comment above a test names it.",
                            file.label);
        }
        for (const problems::calls::Test& calls : parsed) {
            NewTest& test = tests.emplace_back(file);
            test.input = folder / std::to_string(tests.size());
            write_file(test.input, written(calls.lines));
            test.shown_name = file.name ? "" : calls.name;
        }
    }
    return tests;
}

std::filesystem::path write_for_driver(const Task& task, const std::filesystem::path& input, std::string_view label,
                                       const std::filesystem::path& copy) {
    write_file(copy, parse_calls_file(input, label, [&](std::string_view text) {
                   return pipeline::driver_input(task.definition.calls.value(), text);
               }));
    return copy;
}

std::optional<Message> warning_of_throwing(const std::filesystem::path& answer) {
    for (const problems::calls::Outcome& outcome : problems::calls::parse_report(read_file(answer))) {
        if (outcome.ending == problems::calls::Outcome::Ending::throws) {
            return say("The solution throws {0} here, so submissions must too.", outcome.name);
        }
    }
    return std::nullopt;
}

}  // namespace gavel::service
