// problem list, solve and import.
#include <boost/json/array.hpp>

#include "judge/cli/arguments.hpp"
#include "judge/cli/commands.hpp"
#include "judge/cli/output.hpp"
#include "judge/service/catalogue.hpp"
#include "judge/service/importing.hpp"
#include "judge/service/test_preparation.hpp"

namespace gavel::cli {
namespace {

Exit problem_list(Invocation& call) {
    boost::json::array items;
    std::vector<std::vector<std::string>> rows{{"ID", "TITLE", "TIME", "MEMORY", "TESTS", ""}};
    for (const auto& [problem, progress] : service::list_problems(call.app(), Invocation::admin())) {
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

Exit problem_import(Invocation& call) {
    const TemporaryDirectory staging;
    for (auto& package : problems::read_packages(call.text("PATH"), staging.path()).packages) {
        package.id = call.option("--id").value_or(package.id);
        const auto imported =
            service::install_package(call.app(), Invocation::admin(), std::move(package), print_note).value();
        fmt::print("Imported {} with {}.\n", imported.id, counted(imported.tests, "test"));
    }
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
         "Import a problem package",
         {{"PATH", required, "A folder or a zip"}, {"--id", optional, "The id to give it", "ID"}},
         "problem import hello.zip",
         problem_import},
    };
}

}  // namespace gavel::cli
