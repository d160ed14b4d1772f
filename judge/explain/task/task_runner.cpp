#include "judge/explain/task/task_runner.hpp"

#include <fmt/core.h>

#include "judge/explain/record/recording_format.hpp"
#include "judge/explain/text/mutation.hpp"
#include "judge/model/test_limits.hpp"
#include "judge/pipeline/judging.hpp"
#include "judge/pipeline/package/tools.hpp"
#include "support/strings.hpp"

namespace gavel::explain {
namespace {

constexpr ByteSize most_tool_output = mib(64);
constexpr ByteSize most_batch_output = mib(16);
// A call that never returns holds up the rest, which then get runs of their own.
constexpr std::chrono::milliseconds time_for_a_batch_of_calls{400};
constexpr ByteSize largest_sanitized_stack = mib(512);
constexpr ByteSize sanitizer_overhead = mib(256);
constexpr ByteSize kept_report = mib(8);                   // A report comes after the program's own debugging.
constexpr const char* recording_name = "gavel-recording";  // As in config/programs/recorder.

sandbox::Request request_for(const Variant& variant, std::chrono::milliseconds time, ByteSize memory) {
    if (!variant.sanitized) {
        return variant.program->request(variant.program->limits(time, memory));
    }
    const ByteSize stack = std::min(memory, largest_sanitized_stack);
    sandbox::Request request = variant.program->request(
        variant.program->limits(time, ByteSize{2 * (stack + memory).bytes} + sanitizer_overhead));
    request.kept_errors = kept_report;
    request.environment.insert(
        request.environment.end(),
        {"ASAN_OPTIONS=detect_leaks=0:alloc_dealloc_mismatch=0:handle_abort=1:handle_sigill=1:quarantine_size_mb=32:"
         "detect_stack_use_after_return=0" +
             variant.sanitizer_options,  // With it, as from GCC 13 on, an endless recursion takes 20 s.
         "UBSAN_OPTIONS=print_stacktrace=1:halt_on_error=1" + variant.sanitizer_options});
    // Otherwise the stack may grow to the memory limit, and an endless recursion is killed without a report.
    request.command.insert(request.command.begin(),
                           {"sh", "-c", fmt::format(R"(ulimit -s {}; exec "$@")", stack.in_kib()), "sh"});
    return request;
}

// The program could have written the report, and a limit may have cut it anywhere.
std::vector<std::optional<std::string>> outputs_in(std::string_view report, std::size_t most) {
    std::vector<std::optional<std::string>> outputs;
    for (std::size_t end = 0; outputs.size() < most && (end = report.find('\n')) != std::string_view::npos;) {
        const auto stated = parse_number<std::size_t>(report.substr(0, end));
        const std::size_t length = stated.value_or(0);
        report.remove_prefix(end + 1);
        if (length > report.size()) {
            break;
        }
        outputs.push_back(stated ? std::optional<std::string>{report.substr(0, length)} : std::nullopt);
        report.remove_prefix(length);
    }
    return outputs;
}

// A report has a line for each line of its test, unless the program stopped short.
std::vector<std::optional<std::string>> reports_in(std::string_view report, std::span<const std::string> inputs) {
    std::vector<std::optional<std::string>> reports;
    for (const std::string& input : inputs) {
        std::string own;
        for (auto lines = std::ranges::count(input, '\n'); lines > 0; --lines) {
            if (report.find('\n') == std::string_view::npos) {
                return reports;
            }
            own.append(take_until(report, "\n")) += '\n';
        }
        reports.emplace_back(std::move(own));
    }
    return reports;
}

}  // namespace

TaskRunner::TaskRunner(SlotLender lender, const Task& task, Clock clock)
    : lender_{std::move(lender)}, task_{task}, clock_{clock} {}

TaskRunner::Duration TaskRunner::elapsed() const {
    return std::chrono::steady_clock::now() - start_ - paused_.load();
}

void TaskRunner::use(const std::function<void(Workbench&)>& step) {
    const auto is_over = [&] { return lender_.stop.stop_requested() || elapsed() >= limit_.load(); };
    while (!is_over()) {
        const Duration before = elapsed();
        const auto turn_clock_back = [&] {
            if (clock_ == Clock::working) {
                paused_ = paused_.load() + elapsed() - before;
            }
        };
        const auto slot = lender_.borrow();
        turn_clock_back();
        try {
            const sandbox::InterruptibleSlot guard{slot->workbench().slot(),
                                                   [&] { return is_over() || lender_.wanted(); }};
            step(slot->workbench());
            return;
        } catch (const sandbox::Interrupted&) {
            if (!is_over()) {
                turn_clock_back();
            }
        }
    }
    throw OutOfTime{};
}

Sources TaskRunner::sources_of(const problems::Program& program) {
    Sources sources;
    use([&](Workbench& bench) { sources = bench.sources(task_, program); });
    return sources;
}

Build TaskRunner::compile(const Sources& sources, const std::string& profile, Recorded recorded) {
    Build build;
    // As a tool, it asks for no precompiled header.
    const pipeline::BuildOptions options{
        .profile = profile, .tool = !lender_.alone || profile != sanitize_profile, .recorded = recorded};
    use([&](Workbench& bench) { build = compile_solution(bench, task_, sources, options); });
    return build;
}

Build TaskRunner::compile(const Source& source, const std::string& profile, Recorded recorded) {
    Sources sources;
    use([&](Workbench& bench) { sources = pipeline::sources_of(source, bench.environment().languages); });
    return compile(sources, profile, recorded);
}

Examination TaskRunner::examine(const Executable& program, const TestFiles& test,
                                std::optional<std::chrono::milliseconds> time) {
    const auto [limit, memory] = limits_of(task_.definition, test.info);
    const sandbox::Limits limits = program.limits(std::min(time.value_or(limit), limit), memory);
    Examination run;
    use([&](Workbench& bench) { run = pipeline::Examiner{bench, task_}.examine(program, test, limits); });
    return run;
}

VariantRun TaskRunner::run(const Variant& variant, const TestFiles& test, std::optional<std::chrono::milliseconds> time,
                           const std::function<Verdict(Workbench&, const std::filesystem::path&)>& then) {
    const problems::Definition& definition = task_.definition;
    sandbox::Request request =
        request_for(variant, time.value_or(definition.time_limit.value()), definition.memory_limit);
    request.environment.push_back(fmt::format("{}={}", mutant_variable, variant.number));
    request.environment.insert(request.environment.end(), variant.environment.begin(), variant.environment.end());
    request.input = test.input;
    request.limits.output = definition.output_limit;
    if (variant.dumps_threads) {
        request.command.insert(request.command.begin(), {"timeout", "--foreground", "-k", "0.5", "-s", "QUIT", "1"});
        request.environment.emplace_back("JAVA_TOOL_OPTIONS=-XX:+DisplayVMOutputToStderr");
    }
    VariantRun result;
    use([&](Workbench& bench) {
        const TemporaryDirectory workspace = bench.cache().workspace();
        const auto output = workspace.path() / "output";
        const auto recording = workspace.path() / recording_name;
        if (variant.program->is_recorded()) {
            request.products = {{recording_name, recording}};
        }
        const sandbox::Outcome outcome =
            is_interactive() ? pipeline::Examiner{bench, task_}.examine(*variant.program, test, request.limits).outcome
                             : pipeline::run_into_file(bench.slot(), request, output);
        result = {pipeline::finding_of(outcome, variant.program->language()).verdict,
                  std::chrono::ceil<std::chrono::milliseconds>(outcome.cpu_time), outcome.errors};
        if (std::filesystem::exists(recording)) {
            result.output = pipeline::start_of_file(output, most_early_bytes);
            result.recording = pipeline::start_of_file(recording, largest_recording);
        }
        if (result.verdict == Verdict::accepted && !is_interactive()) {
            result.verdict = then(bench, output);
        }
    });
    return result;
}

VariantRun TaskRunner::try_out(const Variant& variant, const TestFiles& test,
                               std::optional<std::chrono::milliseconds> time) {
    return run(variant, test, time, [&](Workbench& bench, const std::filesystem::path& output) {
        pipeline::share_with_sandbox(output);
        return pipeline::Examiner{bench, task_}.check(test, output).verdict;
    });
}

VariantRun TaskRunner::run_only(const Variant& variant, const TestFiles& test,
                                std::optional<std::chrono::milliseconds> time) {
    return run(variant, test, time,
               [](Workbench& /*bench*/, const std::filesystem::path& /*output*/) { return Verdict::accepted; });
}

std::optional<std::string> TaskRunner::output_of(const Variant& variant, const TestFiles& test,
                                                 std::optional<std::chrono::milliseconds> time) {
    std::optional<std::string> printed;
    run(variant, test, time, [&](Workbench& /*bench*/, const std::filesystem::path& output) {
        printed = read_file(output);
        return Verdict::accepted;
    });
    return printed;
}

std::vector<std::optional<std::string>> TaskRunner::outputs_in_one_start(const Executable& program,
                                                                         std::span<const std::string> inputs) {
    const problems::Definition& definition = task_.definition;
    std::string batch;
    for (const std::string& input : inputs) {
        batch += definition.calls ? input : fmt::format("{}\n{}", input.size(), input);
    }
    const TestFiles file = write(batch);
    sandbox::Request request =
        definition.calls
            ? program.request(program.limits(time_for_a_batch_of_calls, definition.memory_limit))
            : program.batch_request(program.limits(definition.time_limit.value(), definition.memory_limit));
    request.input = file.input;
    request.limits.output = std::min(definition.output_limit, most_batch_output);
    pipeline::Captured run;
    use([&](Workbench& bench) { run = pipeline::capture(bench.slot(), request, most_batch_output); });
    return definition.calls ? reports_in(run.output.text, inputs) : outputs_in(run.output.text, inputs.size());
}

bool TaskRunner::accepts(const problems::Validator& validator, const TestFiles& test) {
    bool accepted = false;
    try {
        use([&](Workbench& bench) { accepted = !objection_of(bench, task_, validator, test.info, test.input); });
    } catch (const pipeline::BrokenProblem&) {
        return false;
    }
    return accepted;
}

std::shared_ptr<const Executable> TaskRunner::compiled(const problems::Program& tool) {
    const std::lock_guard lock{mutex_};
    auto& executable = tools_[&tool];
    if (!executable) {
        use([&](Workbench& bench) {
            executable = std::make_shared<Executable>(bench.tool(task_, tool, say("the tool")));
        });
    }
    return executable;
}

std::optional<std::string> TaskRunner::ask(const problems::Program& tool, const config::Words& arguments,
                                           const std::optional<std::filesystem::path>& input) {
    const auto executable = compiled(tool);
    sandbox::Request request = executable->request(pipeline::tool_limits, arguments);
    request.limits.output = most_tool_output;
    if (input) {
        request.input = *input;
    }
    pipeline::Captured run;
    use([&](Workbench& bench) { run = pipeline::capture(bench.slot(), request, most_tool_output); });
    return run.succeeded() ? std::optional{std::move(run.output.text)} : std::nullopt;
}

bool TaskRunner::is_interactive() const {
    return is_led_by_checker(task_.definition);
}

problems::TestInfo TaskRunner::default_info() const {
    problems::TestInfo info = task_.tests.empty() ? problems::TestInfo{.checker_args = task_.definition.checker_args}
                                                  : task_.tests.back().info;
    info.time_limit.reset();
    info.memory_limit.reset();
    return info;
}

TestFiles TaskRunner::load(const Test& test) {
    auto files = std::make_shared<std::vector<pipeline::DataFile>>();
    use([&](Workbench& bench) {
        files->push_back(bench.data(test.input));
        files->push_back(bench.data(test.answer));
    });
    return without_prompts(
        {{files->front().path, files->back().path, test.info.checker_args}, test.info, test.input, files});
}

TestFiles TaskRunner::without_prompts(TestFiles test) {
    if (task_.definition.prompts.wordings.empty()) {
        return test;
    }
    std::optional<pipeline::PromptedAnswer> answer;
    use([&](Workbench& bench) { answer = pipeline::Examiner{bench, task_}.answer_with_prompts(test); });
    if (answer) {
        test = write(read_file(test.input), &test);
        write_file(test.answer, answer->bare);
    }
    return test;
}

TestFiles TaskRunner::write(std::string_view input, const TestFiles* like) {
    struct Folder {
        explicit Folder(const pipeline::Cache& cache) : directory{cache.workspace()} {}
        TemporaryDirectory directory;
    };
    std::shared_ptr<Folder> folder;
    use([&](Workbench& bench) { folder = std::make_shared<Folder>(bench.cache()); });
    const problems::TestInfo info = like != nullptr ? like->info : default_info();
    const std::filesystem::path& path = folder->directory.path();
    TestFiles test{{path / "input", path / "answer", info.checker_args}, info, hash_of(input), folder};
    write_file(test.input, input);
    pipeline::share_with_sandbox(test.input);
    return test;
}

}  // namespace gavel::explain
