#include "judge/pipeline/judging.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>

#include "judge/model/score.hpp"
#include "judge/pipeline/examiner.hpp"
#include "support/strings.hpp"
#include "support/text.hpp"

namespace gavel::pipeline {
namespace {

std::chrono::milliseconds in_milliseconds(std::chrono::microseconds time) {
    return std::chrono::round<std::chrono::milliseconds>(time);
}

// A traceback ends in its cause, and comes after whatever the program logged.
std::string last_lines(const std::string& errors) {
    constexpr std::size_t most = 4096;
    const auto cut = errors.size() - std::min(most, errors.size());
    return errors.substr(cut == 0 ? 0 : std::min(errors.find('\n', cut), errors.size() - 1) + 1);
}

std::string start_of_file(const std::filesystem::path& path) {
    std::string text(kib(16).bytes, '\0');
    text.resize(std::ifstream{path, std::ios::binary}.read(text.data(), std::ssize(text)).gcount());
    return text;
}

// The data of an interactive test is the interactor's secret.
TestResult result_of_test(const problems::TestInfo& test, const TestCase& data, bool interactive,
                          Examination examination) {
    const bool show_output = (test.sample || test.full_feedback) && examination.finding.verdict != Verdict::accepted;
    const bool opened = show_output && !test.sample;
    return {.name = test.name,
            .sample = test.sample,
            .verdict = examination.finding.verdict,
            .fault = examination.finding.fault,
            .time = in_milliseconds(examination.outcome.cpu_time),
            .memory = examination.outcome.peak_memory,
            .fraction = examination.finding.fraction,
            .detail = std::move(examination.finding.detail),
            .output = show_output ? std::move(examination.output.text) : "",
            .errors = show_output ? last_lines(examination.outcome.errors) : "",
            .hint = show_output ? test.hint : "",
            .for_judges = std::move(examination.finding.for_judges),
            .opened = opened,
            .input = opened && !interactive ? start_of_file(data.input) : "",
            .answer = opened && !interactive ? start_of_file(data.answer) : ""};
}

void run_tests(Workbench& bench, const Task& task, const Executable& program, const Options& options, Result& result) {
    if (task.tests.empty()) {
        throw BrokenProblem{"the problem has no tests"};
    }
    const Examiner examiner{bench, task};
    const bool interactive = task.definition.checker && task.definition.checker->interactive;
    Scorecard scorecard{task, options.coverage == Coverage::partial_score ? Scorecard::Ungrouped::equal_shares
                                                                          : Scorecard::Ungrouped::all_or_nothing};
    for (const Test& test : task.tests) {
        if (options.coverage != Coverage::every_test && !scorecard.matters(test.info)) {
            continue;
        }
        const DataFile input = bench.data(test.input);
        const DataFile answer = bench.data(test.answer);
        const TestCase test_case{input.path, answer.path, test.info.checker_args, scorecard.worth(test.info)};
        const TestResult& latest = result.tests.emplace_back(
            result_of_test(test.info, test_case, interactive, examiner.examine(program, test_case)));
        if (latest.verdict != Verdict::accepted && !program.is_whole()) {
            throw CacheDeleted{};
        }
        scorecard.record(test.info, latest);
        result.time = std::max(result.time, latest.time);
        result.memory = std::max(result.memory, latest.memory);
        if (result.verdict == Verdict::accepted) {
            result.verdict = latest.verdict;
        }
        if (options.on_test) {
            options.on_test(latest);
        }
        if (latest.verdict == Verdict::judge_error) {
            throw BrokenProblem{fmt::format("on test {}, {}", latest.name, latest.detail)};
        }
    }
    result.score = scorecard.total();
    result.groups = scorecard.groups();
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
        without_extension(sources.files.begin()->first) != "main") {
        return;
    }
    // The compiler's messages should give the lines of what the student wrote.
    const bool counts_lines = language.icpc_code == "c" || language.icpc_code == "cpp";
    std::string& text = sources.files.begin()->second;
    text = fmt::format("{}{}{}\n{}", before,
                       before.empty() ? ""
                       : counts_lines ? "\n#line 1\n"
                                      : "\n",
                       without_byte_order_mark(text), after);
}

}  // namespace

Build compile_solution(Workbench& bench, const Task& task, Sources sources, const BuildOptions& options) {
    if (const config::Language* language = language_of(sources, bench.environment().languages)) {
        const auto& allowed = task.definition.languages;
        if (!allowed.empty() && std::ranges::count(allowed, language->icpc_code) == 0) {
            return {Verdict::compile_error, language->id,
                    fmt::format("This problem takes only these languages: {}.\n", fmt::join(allowed, ", "))};
        }
        complete_submission(bench, task, *language, sources);
        const auto& included = task.definition.included;
        const auto folder = included.find(included.contains(language->icpc_code) ? language->icpc_code : "default");
        if (folder != included.end()) {
            include_files(sources, *language, bench.read(task, folder->second));
        }
    }
    return bench.compiler().compile(sources, options);
}

Result judge_sources(Workbench& bench, const Task& task, const Sources& sources, const Options& options) {
    const Build build = compile_solution(bench, task, sources);
    Result result{.verdict = build.verdict, .language = build.language};
    (build.verdict == Verdict::judge_error ? result.error : result.compile_log) = build.log;
    try {
        if (build.executable) {
            run_tests(bench, task, *build.executable, options, result);
        }
    } catch (const BrokenProblem& error) {
        result.verdict = Verdict::judge_error;
        result.error = error.what();
    }
    return result;
}

RunResult run_sources(Workbench& bench, const Sources& sources, const std::filesystem::path& input,
                      std::chrono::milliseconds time_limit, ByteSize memory_limit) {
    const Build build = bench.compiler().compile(sources);
    RunResult result{.verdict = build.verdict, .language = build.language};
    (build.verdict == Verdict::judge_error ? result.detail : result.compile_log) = build.log;
    if (!build.executable) {
        return result;
    }
    const Executable& program = *build.executable;
    sandbox::Outcome outcome = run_timed(program.limits(time_limit, memory_limit), [&](const sandbox::Limits& limits) {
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

}  // namespace gavel::pipeline
