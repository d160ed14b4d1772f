#include "judge/explain/probing.hpp"

#include "judge/explain/text/scanning.hpp"
#include "sandbox/system.hpp"

namespace gavel::explain {
namespace {

constexpr int sanitizer_slowdown = 10;
constexpr ByteSize least_pipe_room = kib(4);  // What any pipe takes without a reader.

std::string sanitized_errors(TaskRunner& runner, Executable program, const Failure& failure) {
    using namespace std::chrono_literals;
    const auto needed = std::chrono::ceil<std::chrono::milliseconds>(failure.run.outcome.cpu_time);
    const auto time = 2s + (failure.run.finding.verdict == Verdict::time_limit ? 0s : sanitizer_slowdown * needed);
    return runner.try_out({std::make_shared<Executable>(std::move(program)), 0, true}, failure.test, time).errors;
}

}  // namespace

std::optional<Diagnosis> diagnose_fault(TaskRunner& runner, const Source& source, const Executable& program,
                                        const Failure& failure) {
    const config::Language& language = program.language();
    const std::string file = file_name_for(language);
    const Verdict verdict = failure.run.finding.verdict;
    if (!language.flags.contains(sanitize_profile)) {
        return verdict == Verdict::runtime_error ? read_report(failure.run.outcome.errors, file, source.bytes)
                                                 : std::nullopt;
    }
    Build build = runner.compile(Source{language.id, source.bytes}, sanitize_profile);
    if (!build.executable) {
        return std::nullopt;
    }
    auto diagnosis = read_report(sanitized_errors(runner, std::move(*build.executable), failure), file, source.bytes);
    // A report that names no line may be about the sanitizer itself. Its frames are larger than the real ones, so
    // their overflow says nothing about a run that ended well.
    if (!diagnosis || diagnosis->line == 0 ||
        (verdict == Verdict::wrong_answer &&
         (diagnosis->remark.cause == Cause::deep_recursion || diagnosis->remark.cause == Cause::large_locals))) {
        return std::nullopt;
    }
    return diagnosis;
}

int spinning_line(TaskRunner& runner, const Source& source, const Executable& program, const TestFiles& test) {
    const config::Language& language = program.language();
    const bool sanitized = language.flags.contains(sanitize_profile);
    const bool java = language.icpc_code == "java";
    Build build = runner.compile(Source{language.id, source.bytes}, sanitized ? sanitize_profile : "judge");
    if (!build.executable) {
        return 0;
    }
    // Each signal makes its runtime print the stack.
    const Variant stopped{.program = std::make_shared<Executable>(std::move(*build.executable)),
                          .sanitized = sanitized,
                          .stop_signal = sanitized ? "ABRT"
                                         : java    ? "QUIT"
                                                   : "INT"};
    const std::string errors = runner.try_out(stopped, test, std::chrono::seconds{3}).errors;
    const std::string file = file_name_for(language);
    return java ? number_after(errors, "(" + file + ":")
                : read_report(errors, file, source.bytes).value_or(Diagnosis{}).line;
}

bool waits_for_more(TaskRunner& runner, const Executable& program, const TestFiles& test) {
    using namespace std::chrono_literals;
    if (runner.is_interactive() || test.input_size() > least_pipe_room) {
        return false;
    }
    sandbox::Limits limits = program.limits(300ms, runner.task().definition.memory_limit);
    limits.wall_time = 2 * limits.cpu_time;
    const std::string input = read_file(test.input);
    sandbox::Outcome outcome;
    runner.use([&](Workbench& bench) {
        outcome = pipeline::run_reliably(limits, [&](const sandbox::Limits& allowed) {
            sandbox::Pipe pipe = sandbox::make_pipe();
            sandbox::must(::write(pipe.writer.get(), input.data(), input.size()), "fill a pipe");
            sandbox::Request request = program.request(allowed);
            request.input = std::move(pipe.reader);
            return bench.slot().run(std::move(request));
        });
    });
    return outcome.ending == sandbox::Ending::wall_limit;
}

}  // namespace gavel::explain
