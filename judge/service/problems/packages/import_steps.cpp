#include "judge/service/problems/packages/import_steps.hpp"

#include <algorithm>
#include <tuple>

#include "judge/pipeline/check/checker.hpp"
#include "judge/pipeline/compile/sources.hpp"
#include "judge/pipeline/package/latex.hpp"
#include "judge/service/accounts/secrets.hpp"
#include "judge/service/problems/call_tests.hpp"
#include "judge/service/problems/solutions.hpp"
#include "judge/service/problems/statement_files.hpp"
#include "judge/store/options.hpp"
#include "problems/grammar/grammar.hpp"
#include "problems/markdown/markdown.hpp"
#include "problems/test_text.hpp"
#include "support/command_hint.hpp"

namespace gavel::service {
namespace {

std::string installation_secret(App& app) {
    store::Transaction transaction{app.db()};
    const std::string secret = store::option(app.db(), "secret_seed").value_or(random_token());
    store::set_option(app.db(), "secret_seed", secret);
    transaction.commit();
    return secret;
}

}  // namespace

void convert_statements(App& app, problems::Package& package, const std::filesystem::path& folder) {
    problems::Definition& definition = package.definition;
    pipeline::StatementFiles files;
    for (const auto& [name, key] : definition.statement_files) {
        files[name] = package.files.at(key);
    }
    for (int count = 0; problems::Statement & statement : definition.statements) {
        if (statement.format != problems::StatementFormat::latex) {
            continue;
        }
        const auto converted =
            pipeline::convert_latex(app.slots.borrow()->workbench(), statement.file, package.files.at(statement.file),
                                    files, folder / fmt::format("statement-{}", count++));
        for (const auto& note : converted.notes) {
            package.left_out.push_back(as_message(note));
        }
        if (converted.markdown) {
            package.files[statement.file] = *converted.markdown;
            statement.format = problems::StatementFormat::markdown;
        }
        for (const auto& [name, path] : converted.figures) {
            package.files[definition.statement_files[name] = "drawn:" + name] = path;
        }
    }
    for (const problems::Statement& statement : definition.statements) {
        if (statement.format == problems::StatementFormat::markdown) {
            problems::check_markdown(read_file(package.files.at(statement.file)));
        }
    }
    if (!definition.editorial.empty()) {
        problems::check_markdown(read_file(package.files.at(definition.editorial)));
    }
    drop_unused_statement_files(package);
}

void drop_foreign_tools(const App& app, problems::Package& package) {
    problems::Definition& definition = package.definition;
    const auto is_foreign = [&](const Message& role, const problems::Program& program) {
        const auto reason = why_not_runnable(app, program);
        if (reason) {
            package.left_out.push_back(say("The {0} {1} is left out: {2}.", role, program.name, *reason));
        }
        return reason.has_value();
    };
    std::erase_if(definition.validators,
                  [&](const auto& validator) { return is_foreign(say("validator"), validator.program); });
    std::erase_if(definition.package_grammars, [&](const auto& file) {
        try {
            std::ignore = problems::Grammar::parse(read_file(package.files.at(file.second)));
            return false;
        } catch (const Refused& error) {
            package.left_out.push_back(say("The validator {0} is left out. {1}", file.first, error.refusal));
            return true;
        }
    });
    const bool solver_needed = !definition.secret_tests.empty() ||
                               std::ranges::any_of(package.tests, [](const auto& test) { return !test.answer; });
    if (definition.solver && !solver_needed && is_foreign(say("reference solver"), *definition.solver)) {
        definition.solver.reset();
    }
}

std::optional<Message> checker_fault(App& app, const Task& task) {
    try {
        for (const auto& checker : {task.definition.checker, task.definition.second_checker}) {
            if (checker) {
                std::ignore = app.slots.borrow()->workbench().tool(task, checker->program, pipeline::role_of(*checker));
            }
        }
    } catch (const pipeline::BrokenProblem& error) {
        return error.cause;
    }
    return std::nullopt;
}

void prepare_calls(App& app, Task& task, problems::Package& package, const std::filesystem::path& folder) {
    read_interface(app, task);
    std::erase_if(task.definition.solutions, [&](const problems::Solution& solution) {
        const config::Language* language = pipeline::language_of(solution.program, app.languages);
        const bool is_foreign = language == nullptr || language->icpc_code != task.definition.calls->language;
        if (is_foreign) {
            package.left_out.push_back(say("{0} is left out: calls are judged in the language of {1} alone.",
                                           solution.program.name, task.definition.solver->name));
        }
        return is_foreign;
    });
    for (int count = 0; problems::PackageTest & test : package.tests) {
        test.input = write_for_driver(task, test.input, test.info.name, folder / fmt::format("{}.calls", count++));
    }
}

void generate_secret_tests(App& app, const Task& task, problems::Package& package,
                           const std::filesystem::path& folder) {
    for (const auto& secret : task.definition.secret_tests) {
        // An export brings the tests that were made for the installation it came from.
        if (std::ranges::any_of(package.tests, [&](const auto& test) { return test.info.name == secret.name; })) {
            continue;
        }
        const Hash digest = hash_of(fmt::format("{} {} {}", installation_secret(app), package.id, secret.name));
        const std::uint64_t seed = std::stoull(digest.hex.substr(0, 16), nullptr, 16);
        const auto& groups = task.definition.groups;
        const problems::PackageTest test{.info = {.name = secret.name,
                                                  .group = groups.empty() ? "" : groups.back().name,
                                                  .checker_args = task.definition.checker_args},
                                         .input = folder / fmt::format("{}.in", package.tests.size())};
        pipeline::Pipeline::Complaint complaint;
        write_chunks(test.input, [&](const ChunkSink& sink) {
            complaint = app.slots.borrow()->generate(task, seed, secret.mode, sink);
        });
        if (complaint) {
            throw bad_input("The generator failed on {0}: {1}", secret.name, *complaint);
        }
        package.tests.push_back(test);
    }
}

void solve_unanswered_tests(App& app, const Task& task, problems::Package& package, const std::filesystem::path& folder,
                            const std::string& encoding) {
    for (int count = 0; auto& test : package.tests) {
        if (test.answer) {
            continue;
        }
        test.answer = folder / fmt::format("{}.ans", count++);
        pipeline::Pipeline::Complaint complaint;
        write_chunks(*test.answer,
                     [&](const ChunkSink& sink) { complaint = app.slots.borrow()->solve(task, test.input, sink); });
        if (complaint) {
            throw bad_input("The reference solver failed on {0}: {1}", test.info.name, *complaint);
        }
        if (const auto warning = task.definition.calls ? warning_of_throwing(*test.answer) : std::nullopt) {
            package.left_out.push_back(say("{0}: {1}", test.info.name, *warning));
        }
        if (encoding != problems::as_bytes && problems::is_foreign_text(*test.answer)) {
            throw bad_input(
                "The solution's answer to {0} is not UTF-8. Name the encoding of its source{1}, such as GBK or Big5, "
                "or name \"bytes\" to keep such answers.",
                test.info.name, command_hint("--encoding"));
        }
    }
}

}  // namespace gavel::service
