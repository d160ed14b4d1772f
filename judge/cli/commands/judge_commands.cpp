// judge and run: one program, with no submission stored.
#include <unistd.h>

#include <cmath>

#include "judge/cli/arguments.hpp"
#include "judge/cli/commands.hpp"
#include "judge/cli/output.hpp"
#include "judge/cli/results.hpp"
#include "judge/cli/source_files.hpp"
#include "judge/model/main_file.hpp"
#include "judge/service/explain/explaining.hpp"
#include "judge/service/explain/explanations.hpp"
#include "judge/service/problems/catalogue.hpp"
#include "judge/service/submissions/result_json.hpp"
#include "judge/service/submissions/sent_source.hpp"
#include "support/disk.hpp"

namespace gavel::cli {
namespace {

constexpr double default_run_seconds = 2;
constexpr double longest_run_seconds = 3600;
constexpr std::int64_t default_run_mib = 256;
constexpr std::int64_t largest_run_mib = 65536;

// Outputs, if the task takes them. Here it may take a program too, as its own solutions may be programs.
Source source_argument(Invocation& call, const std::vector<config::Language>& languages, const ProblemId& problem = "",
                       const Task& task = {}) {
    const service::Draft draft{.problem = problem,
                               .language = call.option("--language").value_or(""),
                               .files = files_argument(call, problem.empty() ? "run" : "judge")};
    const bool has_only_code = std::ranges::all_of(draft.files, [&](const auto& file) {
        return is_header_name(file.first) || config::language_of_file(languages, file.first) != nullptr;
    });
    return task.definition.output_only && !has_only_code ? service::outputs_in(call.settings(), languages, task, draft)
                                                         : service::program_in(call.settings(), languages, draft);
}

// The verdict stands whatever goes wrong here.
boost::json::value try_to_explain(service::App& app, const Problem& problem, const Source& source,
                                  const Result& result) {
    try {
        return service::explanation_json(service::explain_source(app, problem.id, source, result));
    } catch (const std::exception& error) {
        print_note(fmt::format("gavel: cannot explain the verdict: {}", error.what()));
        return nullptr;
    }
}

Exit judge_file(Invocation& call) {
    const Problem problem = problem_argument(call);
    service::App& app = call.app();
    const auto task = service::task_of(app, problem.id);
    const Source source = source_argument(call, app.languages, problem.id, *task);
    const auto coverage = call.flag("--all") ? pipeline::Coverage::every_test : pipeline::Coverage::until_decided;
    Result result;
    try {
        result = as_judges_see_it(
            app.slots.borrow()->judge(*task, source, {.coverage = coverage, .lender = app.slots.spares()}));
    } catch (const std::exception& error) {
        if (is_disk_full(error)) {
            throw;
        }
        result = {.verdict = Verdict::judge_error, .language = source.language, .error = as_message(error.what())};
    }
    const bool explain = call.flag("--explain");
    auto json = service::result_json(result);
    if (call.json()) {
        if (explain) {
            json["explanation"] = try_to_explain(app, problem, source, result);
        }
        print_json(json);
    } else {
        print_result(json);
        if (explain && exit_for(result.verdict) == Exit::failed) {
            std::fflush(stdout);
            print_explanation(try_to_explain(app, problem, source, result), source);
        }
    }
    return exit_for(result.verdict);
}

void print_run(const RunResult& run) {
    print_bytes(run.output);
    std::fflush(stdout);
    fmt::print(stderr, "{}{}{} ({} ms, {} KiB){}{}\n", run.compile_log.english(), run.errors, code_of(run.verdict),
               run.time.count(), run.memory.in_kib(), run.detail.empty() ? "" : ": ", run.detail.english());
}

Exit run_file(Invocation& call) {
    const double seconds = call.real("--time-limit", 0.01, longest_run_seconds).value_or(default_run_seconds);
    const ByteSize memory = mib(call.integer("--memory-limit", 1, largest_run_mib).value_or(default_run_mib));
    const pipeline::Environment environment = service::environment_of(call.settings());
    const Source source = source_argument(call, environment.languages);
    if (::isatty(STDIN_FILENO) != 0) {
        print_note("Type the program's input, then press Ctrl-D.");
    }
    const TemporaryDirectory folder;
    const auto input = file_argument("-", folder.path() / "input", call.settings().limits.test);
    pipeline::Pipeline slot{environment, {}};
    RunResult run;
    try {
        const Task task{.definition = {.time_limit = std::chrono::milliseconds{std::lround(seconds * 1000)},
                                       .memory_limit = memory}};
        run = slot.run(task, source, input);
    } catch (const std::exception& error) {
        if (is_disk_full(error)) {
            throw;
        }
        run = {.verdict = Verdict::judge_error, .detail = as_message(error.what()), .language = source.language};
    }
    call.json() ? print_json(service::run_json(run)) : print_run(run);
    std::fflush(stdout);  // The slot may go on to build a header.
    return exit_for(run.verdict);
}

}  // namespace

std::vector<Command> judge_commands() {
    using enum Parameter::Kind;
    return {
        {"judge",
         "Judge a program or outputs against a problem's tests, storing nothing",
         {problem_parameter,
          files_parameter,
          language_parameter,
          {"--all", flag, "Go on after a test fails"},
          {"--explain", flag, "Find a small failing input, or the faulty line"},
          slots_parameter},
         "judge PROBLEM solution.cpp",
         judge_file},
        {"run",
         "Compile a program and run it in the sandbox, on stdin",
         {files_parameter,
          language_parameter,
          {"--time-limit", optional, "CPU time (default: 2)", "SECONDS"},
          {"--memory-limit", optional, "Memory (default: 256)", "MIB"}},
         "run solution.cpp --time-limit 1 < input.txt",
         run_file},
    };
}

}  // namespace gavel::cli
