#include "judge/pipeline/judging.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "judge/model/language_profile.hpp"
#include "judge/pipeline/calls/driver.hpp"
#include "judge/pipeline/check/examiner.hpp"
#include "judge/pipeline/code_tests.hpp"
#include "judge/pipeline/compile/other_files.hpp"
#include "judge/pipeline/test_run.hpp"
#include "support/strings.hpp"
#include "support/text.hpp"

namespace gavel::pipeline {
namespace {

std::chrono::milliseconds in_milliseconds(std::chrono::microseconds time) {
    return std::chrono::round<std::chrono::milliseconds>(time);
}

// Only a submission is completed: a package's own solutions, which keep their names, are whole programs.
void complete_submission(Workbench& bench, const Task& task, const config::Language& language, Sources& sources) {
    const auto part = [&](const problems::Folder& by_language) {
        const auto found = by_language.find(language.icpc_code);
        return found == by_language.end() ? "" : bench.read(task, {*found}).at(found->first);
    };
    const std::string before = part(task.definition.prepended);
    const std::string after = part(task.definition.appended);
    if ((before + after).empty() || sources.files.size() != 1 ||
        (!sources.has_own_names && without_extension(sources.files.begin()->first) != "main")) {
        return;
    }
    // The compiler's messages should give the lines of what the student wrote.
    const bool counts_lines = profile_of(language.icpc_code).is_c_or_cpp;
    std::string& text = sources.files.begin()->second;
    text = fmt::format("{}{}{}\n{}", before,
                       before.empty() ? ""
                       : counts_lines ? "\n#line 1\n"
                                      : "\n",
                       without_byte_order_mark(text), after);
}

Build compile_for_tests(Workbench& bench, const Task& task, const Sources& sources, const config::Language* language,
                        const BuildOptions& options) {
    if (language != nullptr && task.definition.calls) {
        return compile_with_driver(bench.compiler(), *task.definition.calls, sources, *language, options);
    }
    if (language != nullptr && task.definition.code_tests != problems::CodeTests::none) {
        return compile_for_code_tests(bench, task, sources, *language);
    }
    return bench.compiler().compile(sources, options);
}

RunResult run_build(Workbench& bench, const Task& task, const Build& build, const std::filesystem::path& input) {
    RunResult result{.verdict = build.verdict, .language = build.language};
    (build.verdict == Verdict::judge_error ? result.detail : result.compile_log) = build.log_and_notes();
    if (!build.executable) {
        return result;
    }
    const Executable& program = *build.executable;
    const sandbox::Limits full = program.limits(task.definition.time_limit.value(), task.definition.memory_limit);
    sandbox::Outcome outcome = run_timed(full, [&](const sandbox::Limits& limits) {
        result.output.clear();
        sandbox::Request request = program.request(limits);
        request.input = input;
        request.output = [&](std::string_view chunk) { result.output += chunk; };
        return bench.slot().run(std::move(request));
    });
    if (outcome.ending == sandbox::Ending::output_limit) {
        result.output = result.output.substr(0, kib(64).bytes);  // No one reads to the end of endless printing.
    }
    Finding finding = finding_of(outcome, program.language());
    if (finding.verdict == Verdict::accepted && !task.definition.prompts.wordings.empty()) {
        result.echoed = echoed_output(bench, program, input, full);
    }
    result.verdict = finding.verdict;
    result.fault = finding.fault;
    result.detail = std::move(finding.detail);
    result.errors = std::move(outcome.errors);
    result.exit_code = outcome.exit_code;
    result.signal = outcome.signal;
    result.time = in_milliseconds(outcome.cpu_time);
    result.wall_time = in_milliseconds(outcome.wall_time);
    result.memory = outcome.peak_memory;
    return result;
}

}  // namespace

Build compile_solution(Workbench& bench, const Task& task, Sources sources, BuildOptions options) {
    const SourceFiles given = options.recorded == Recorded::nothing ? SourceFiles{} : sources.files;
    const config::Language* language = language_of(sources, bench.environment().languages);
    if (language != nullptr) {
        if (!allows_language(task.definition, language->icpc_code)) {
            return {Verdict::compile_error, language->id, "",
                    say("This problem takes only these languages: {0}.\n",
                        fmt::to_string(fmt::join(task.definition.languages, ", ")))};
        }
        const auto& by_language = task.definition.included;
        const auto folder =
            by_language.find(by_language.contains(language->icpc_code) ? language->icpc_code : "default");
        SourceFiles included = folder == by_language.end() ? SourceFiles{} : bench.read(task, folder->second);
        SourceFiles others = set_other_files_aside(sources, *language, included, task.definition.grader_names);
        complete_submission(bench, task, *language, sources);
        sources.rules = task.definition.submission_rules;
        // A prompt is known by having been printed when the program reads.
        sources.rules.unbuffered |= !task.definition.prompts.wordings.empty();
        if (folder != by_language.end()) {
            include_files(sources, *language, std::move(included), task.definition.grader_names);
        }
        add_unbuffering(sources, *language);
        put_other_files_back(sources, *language, std::move(others), task.definition);
        bench.add_data_files(task, sources);
    }
    // A file may have been renamed. What the problem added or changed is not recorded.
    for (const auto& file : sources.files) {
        if (std::ranges::count(given, file.second, &SourceFiles::value_type::second) > 0) {
            options.recorded_files.push_back(file.first);
        }
    }
    Build build = compile_for_tests(bench, task, sources, language, options);
    if (build.executable && !task.definition.calls) {
        build.executable->wiring = {.input = task.definition.input_file,
                                    .output = task.definition.output_file,
                                    .token = task.definition.grader_token};
    }
    return build;
}

Result judge_sources(Workbench& bench, const Task& task, const Sources& sources, const Options& options) {
    const Build build = compile_solution(bench, task, sources);
    Result result{.verdict = build.verdict, .language = build.language};
    (build.verdict == Verdict::judge_error ? result.error : result.compile_log) = build.log_and_notes();
    try {
        if (build.executable) {
            run_tests(bench, task, *build.executable, options, result);
        }
    } catch (const BrokenProblem& error) {
        result.verdict = Verdict::judge_error;
        result.error = error.cause;
    }
    return result;
}

RunResult run_sources(Workbench& bench, const Task& task, const Sources& sources, const std::filesystem::path& input) {
    const Build build = compile_solution(bench, task, sources);
    if (!build.executable || !build.executable->awaiting_test) {
        return run_build(bench, task, build, input);
    }
    const CodeTestBuild test{bench, task.definition, *build.executable, input};
    return run_build(bench, task, test.build, test.input);
}

}  // namespace gavel::pipeline
