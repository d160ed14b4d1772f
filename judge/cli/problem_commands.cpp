// The problem commands.
#include <boost/json/array.hpp>

#include "judge/cli/arguments.hpp"
#include "judge/cli/commands.hpp"
#include "judge/cli/output.hpp"
#include "judge/cli/sentences.hpp"
#include "judge/cli/verify_command.hpp"
#include "judge/service/problems/catalogue.hpp"
#include "judge/service/problems/exporting.hpp"
#include "judge/service/problems/importing.hpp"
#include "judge/service/problems/problem_editing.hpp"
#include "judge/service/problems/test_preparation.hpp"
#include "problems/limits.hpp"
#include "support/text.hpp"

namespace gavel::cli {
namespace {

Exit problem_list(Invocation& call) {
    boost::json::array items;
    std::vector<std::vector<std::string>> rows{{"ID", "TITLE", "TIME", "MEMORY", "TESTS", ""}};
    for (const auto& [problem, progress] : service::list_problems(call.app(), the_judge())) {
        items.push_back(boost::json::object{{"id", problem.id},
                                            {"title", problem.title},
                                            {"time_limit_ms", problem.time_limit.count()},
                                            {"memory_limit_mib", problem.memory_limit.in_mib()},
                                            {"tests", problem.tests},
                                            {"hidden", problem.hidden}});
        rows.push_back({problem.id, problem.title, fmt::format("{} ms", problem.time_limit.count()),
                        fmt::format("{} MiB", problem.memory_limit.in_mib()), std::to_string(problem.tests),
                        problem.hidden ? "hidden" : ""});
    }
    call.json() ? print_json(items) : print_table(rows);
    return Exit::success;
}

Exit problem_solve(Invocation& call) {
    const Problem problem = problem_argument(call);
    const TemporaryDirectory folder;
    const auto input = file_argument("-", folder.path() / "input", call.settings().limits.test);
    service::solve_input(call.app(), problem, input, print_bytes).value();
    return Exit::success;
}

std::optional<std::chrono::milliseconds> time_limit_option(const Invocation& call) {
    const auto seconds = call.real("--time-limit", 0.001, static_cast<double>(problems::limits::time_limit.count()));
    return seconds
               ? std::optional{std::chrono::round<std::chrono::milliseconds>(std::chrono::duration<double>{*seconds})}
               : std::nullopt;
}

std::optional<ByteSize> memory_limit_option(const Invocation& call) {
    const auto count = call.integer("--memory-limit", 1, problems::limits::memory_limit.in_mib());
    return count ? std::optional{mib(*count)} : std::nullopt;
}

boost::json::object import_json(const service::ImportReport& report) {
    boost::json::array items;
    for (const service::Imported& one : report.imported) {
        items.push_back(boost::json::object{{"id", one.id},
                                            {"title", one.title},
                                            {"format", one.format},
                                            {"tests", one.tests},
                                            {"time_limit_ms", one.time_limit.count()},
                                            {"memory_limit_mib", one.memory_limit.in_mib()},
                                            {"replaced", one.replaced},
                                            {"hidden", one.hidden},
                                            {"notes", sentences_json(one.notes)}});
    }
    return {{"imported", items}, {"refused", sentences_json(report.refusals)}};
}

void print_import(const service::ImportReport& report) {
    for (const service::Imported& one : report.imported) {
        fmt::print("{} {} ({}, {}{})\n", one.replaced ? "Updated" : "Imported", one.id, one_line(one.title),
                   one_line(one.format), one.hidden ? ", hidden" : "");
        fmt::print("  {} ms, {} MiB, {}{}{}\n", one.time_limit.count(), one.memory_limit.in_mib(),
                   counted(one.tests, "test"), one.contents.empty() ? "" : ", ", fmt::join(one.contents, ", "));
        for (const std::string& note : one.notes) {
            print_sentence("  - ", note);
        }
    }
    if (report.imported.size() + report.refusals.size() > 1) {
        fmt::print("{} imported, {} refused.\n", counted(std::ssize(report.imported), "problem"),
                   report.refusals.size());
    }
}

Exit problem_import(Invocation& call) {
    const service::ImportOptions options{call.option("--id"), time_limit_option(call), memory_limit_option(call),
                                         call.flag("--hidden")};
    const auto report =
        service::import_problems(call.app(), the_judge(), call.text("PATH"), options, print_progress).value();
    for (const std::string& refusal : report.refusals) {
        print_progress("Refused " + refusal);
    }
    call.json() ? print_json(import_json(report)) : print_import(report);
    return report.refusals.empty() ? Exit::success : Exit::refused;
}

Exit problem_export(Invocation& call) {
    const Problem problem = problem_argument(call);
    service::export_problem(call.app(), problem, call.text("PATH")).value();
    print_note(
        fmt::format("Exported {} with {} to {}.", problem.id, counted(problem.tests, "test"), call.text("PATH")));
    return Exit::success;
}

Exit problem_new(Invocation& call) {
    problems::write_starter_package(call.text("PATH"));
    print_note(fmt::format("Wrote a working package. Edit it, then: gavel problem import {}", call.text("PATH")));
    return Exit::success;
}

Exit problem_edit(Invocation& call) {
    if (call.flag("--hidden") && call.flag("--visible")) {
        throw bad_input("Give either --hidden or --visible.");
    }
    if (call.flag("--language") && !call.flag("--statement")) {
        throw bad_input("--language goes with --statement.");
    }
    service::ProblemEdit edit{.title = call.option("--title"),
                              .time_limit = time_limit_option(call),
                              .memory_limit = memory_limit_option(call),
                              .language = call.option("--language")};
    if (call.flag("--hidden") || call.flag("--visible")) {
        edit.hidden = call.flag("--hidden");
    }
    const TemporaryDirectory copies;
    const auto copy = [&](const std::string& file) {
        return file_argument(file, copies.path() / std::to_string(edit.pictures.size()), problems::limits::text_size);
    };
    if (const auto file = call.option("--statement")) {
        edit.statement = read_file(copy(*file));
    }
    for (const std::string& file : call.list("--picture")) {
        edit.pictures.emplace(std::filesystem::path{file}.filename(), copy(file));
    }
    if (!edit.title && !edit.time_limit && !edit.memory_limit && !edit.hidden && !edit.statement &&
        edit.pictures.empty()) {
        throw bad_input("Say what to change; 'gavel problem edit --help' lists the options.");
    }
    const Problem problem = problem_argument(call);
    service::edit_problem(call.app(), the_judge(), problem, edit).value();
    print_note(fmt::format("Changed {}.", problem.id));
    if (edit.time_limit || edit.memory_limit) {
        print_note("Earlier verdicts stand. To judge them again: gavel rejudge --problem " + problem.id);
    }
    return Exit::success;
}

}  // namespace

std::vector<Command> problem_commands() {
    using enum Parameter::Kind;
    const Parameter time_limit{"--time-limit", optional, "CPU time for each test", "SECONDS"};
    const Parameter memory_limit{"--memory-limit", optional, "Memory for each test", "MIB"};
    const Parameter hidden{"--hidden", flag, "Hide it from students, outside contests that use it"};
    return {
        {"problem list", "List the problems", {}, "problem list", problem_list},
        {"problem solve",
         "Run the reference solver from stdin to stdout",
         {problem_parameter},
         "problem solve PROBLEM < input.txt",
         problem_solve},
        {"problem import",
         "Import ICPC, DOMjudge, Polygon or FPS packages, or plain folders of tests",
         {{"PATH", required, "A folder, a zip or an FPS file, with one problem or many"},
          {"--id", optional, "The id to give it; an existing problem is updated", "ID"},
          time_limit,
          memory_limit,
          hidden},
         "problem import hello.zip",
         problem_import},
        {"problem export",
         "Write a problem as an ICPC 2025-09 package",
         {problem_parameter, {"PATH", required, "A new folder, or a file that ends in .zip"}},
         "problem export PROBLEM copy.zip",
         problem_export},
        {"problem new",
         "Write a small working package to start from",
         {{"PATH", required, "A new folder"}},
         "problem new hello",
         problem_new},
        {"problem edit",
         "Change a problem's title, limits, visibility or statement",
         {problem_parameter,
          {"--title", optional, "The title", "TEXT"},
          time_limit,
          memory_limit,
          hidden,
          {"--visible", flag, "Show it to students"},
          {"--statement", optional, "A Markdown file, or - for stdin", "FILE"},
          {"--language", optional, "The statement's, such as en or zh-CN (default: that of the first)", "CODE"},
          {"--picture", list, "Pictures that the statement uses by their file names", "FILE"}},
         "problem edit PROBLEM --time-limit 2 --statement statement.md",
         problem_edit},
        {"problem verify",
         "Validate the inputs, and hold each of the package's solutions to its verdict",
         {problem_parameter},
         "problem verify PROBLEM",
         problem_verify},
    };
}

}  // namespace gavel::cli
