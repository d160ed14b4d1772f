// The problem commands that list, read and write packages.
#include <boost/json/array.hpp>
#include <fmt/ranges.h>

#include "judge/cli/arguments.hpp"
#include "judge/cli/commands.hpp"
#include "judge/cli/commands/setting_flags.hpp"
#include "judge/cli/commands/verify_command.hpp"
#include "judge/cli/output.hpp"
#include "judge/cli/sentences.hpp"
#include "judge/service/problems/catalogue.hpp"
#include "judge/service/problems/packages/exporting.hpp"
#include "judge/service/problems/packages/importing.hpp"
#include "judge/service/problems/packages/shared_testlib.hpp"
#include "judge/service/problems/problem_editing.hpp"
#include "judge/service/problems/test_preparation.hpp"
#include "judge/service/problems/typed_limits.hpp"
#include "problems/package.hpp"
#include "support/text.hpp"

namespace gavel::cli {
namespace {

Exit problem_list(Invocation& call) {
    boost::json::array items;
    std::vector<std::vector<std::string>> rows{{"ID", "TITLE", "TIME", "MEMORY", "TESTS", "TAGS", ""}};
    for (const auto& [problem, progress] : service::list_problems(call.app(), the_judge())) {
        items.push_back(settings_json({{"id", problem.id}, {"tests", problem.tests}}, service::problem_settings(),
                                      call.app(), problem));
        rows.push_back({problem.id, problem.title, fmt::format("{} ms", problem.time_limit.count()),
                        fmt::format("{} MiB", problem.memory_limit.in_mib()), std::to_string(problem.tests),
                        fmt::to_string(fmt::join(problem.tags, ", ")), problem.hidden ? "hidden" : ""});
    }
    call.json() ? print_json(items) : print_table(rows);
    return Exit::success;
}

Exit problem_solve(Invocation& call) {
    const Problem problem = problem_argument(call);
    const TemporaryDirectory folder;
    const auto input = file_argument("-", folder.path() / "input", call.settings().limits.test);
    service::solve_input(call.app(), problem, input, print_bytes);
    return Exit::success;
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
                                            {"revision", one.revision},
                                            {"changes", sentences_json(one.changes)},
                                            {"kept_edits", sentences_json(one.kept)},
                                            {"notes", sentences_json(one.notes)}});
    }
    return {{"imported", items}, {"refused", sentences_json(report.refusals)}};
}

void print_imported(const service::Imported& one) {
    fmt::print("{} {} ({}, {}{})\n", one.replaced ? "Replaced" : "Imported", one.id, one_line(one.title),
               one_line(one.format), one.hidden ? ", hidden" : ", public");
    fmt::print("  {} ms, {} MiB, {}", one.time_limit.count(), one.memory_limit.in_mib(), counted(one.tests, "test"));
    for (const Message& part : one.contents) {
        fmt::print(", {}", part.english());
    }
    fmt::print("\n");
    const auto print_all = [](std::string_view heading, const std::vector<Message>& lines) {
        fmt::print("{}", lines.empty() ? "" : heading);
        for (const Message& line : lines) {
            print_sentence(heading.empty() ? "  - " : "    ", line.english());
        }
    };
    print_all("", one.notes);
    print_all("  Changed:\n", one.changes);
    print_all("  Your edits of the package are kept (--discard-edits drops them):\n", one.kept);
    if (one.awaits_publishing) {
        fmt::print("  Students get it when homework or a contest that holds it starts.\n");
        fmt::print("  To publish it for anyone to solve: gavel problem edit {} --visible\n", one.id);
    }
    if (one.replaced) {
        fmt::print("  This is revision {}. The one before is kept: gavel problem revert {}\n", one.revision, one.id);
    }
}

void print_import(const service::ImportReport& report) {
    std::ranges::for_each(report.imported, print_imported);
    if (report.imported.size() + report.refusals.size() > 1) {
        fmt::print("{} imported, {} refused.\n", counted(std::ssize(report.imported), "problem"),
                   report.refusals.size());
    }
}

Exit problem_import(Invocation& call) {
    const service::ImportOptions options{.id = call.option("--id"),
                                         .time_limit = service::typed_time_limit(call.option("--time-limit")),
                                         .memory_limit = service::typed_memory_limit(call.option("--memory-limit")),
                                         .visible = either_flag(call, "--visible", "--hidden"),
                                         .encoding = call.option("--encoding").value_or(""),
                                         .discard_edits = call.flag("--discard-edits")};
    const auto report = service::import_problems(call.app(), the_judge(), call.text("PATH"), options, print_progress);
    for (const Message& refusal : report.refusals) {
        print_note("Refused " + one_line(refusal.english()));
    }
    call.json() ? print_json(import_json(report)) : print_import(report);
    return report.refusals.empty() ? Exit::success : Exit::refused;
}

Exit problem_export(Invocation& call) {
    const Problem problem = problem_argument(call);
    const auto warnings = service::export_problem(call.app(), problem, call.text("PATH"));
    for (const Message& warning : warnings) {
        print_note(one_line(warning.english()));
    }
    print_note(
        fmt::format("Exported {} with {} to {}.", problem.id, counted(problem.tests, "test"), call.text("PATH")));
    return Exit::success;
}

Exit problem_testlib(Invocation& call) {
    service::replace_testlib(call.app(), the_judge(), call.text("FILE"));
    print_note("testlib.h now serves every problem that is imported without it.");
    return Exit::success;
}

Exit problem_new(Invocation& call) {
    problems::write_starter_package(call.text("PATH"));
    print_note(fmt::format("Wrote a working package. Edit it, then: gavel problem import {}", call.text("PATH")));
    return Exit::success;
}

}  // namespace

std::vector<Command> problem_commands() {
    using enum Parameter::Kind;
    return {
        {"problem list", "List the problems", {}, "problem list", problem_list},
        {"problem solve",
         "Run the reference solver from stdin to stdout",
         {problem_parameter},
         "problem solve PROBLEM < input.txt",
         problem_solve},
        {"problem import",
         "Import ICPC, DOMjudge, Polygon or FPS packages, or plain folders of tests",
         {{"PATH", required, "A folder, a zip, an FPS file or Moodle XML, with one problem or many"},
          {"--id", optional, "The id to give it; a problem that has it is replaced", "ID"},
          {"--time-limit", optional, "CPU time for each test", "SECONDS"},
          {"--memory-limit", optional, "Memory for each test", "MIB"},
          {"--visible", flag, "Publish it, for anyone to solve"},
          {"--hidden", flag, "Open it only to the entrants of work that holds it"},
          {"--encoding", optional, "Of tests, names and statements, such as GBK; bytes keeps tests as they are",
           "NAME"},
          {"--discard-edits", flag, "Keep none of the edits and added tests of a problem that is replaced"}},
         "problem import hello.zip",
         problem_import},
        {"problem export",
         "Write a problem as an ICPC 2025-09 package",
         {problem_parameter, {"PATH", required, "A new folder, or a file that ends in .zip"}},
         "problem export PROBLEM copy.zip",
         problem_export},
        {"problem testlib",
         "Give testlib.h for checkers that are imported without it",
         {{"FILE", required, "testlib.h"}},
         "problem testlib testlib.h",
         problem_testlib},
        {"problem new",
         "Write a small working package to start from",
         {{"PATH", required, "A new folder"}},
         "problem new hello",
         problem_new},
        {"problem verify",
         "Validate the inputs, and hold each of the package's solutions to its verdict",
         {problem_parameter},
         "problem verify PROBLEM",
         problem_verify},
    };
}

}  // namespace gavel::cli
