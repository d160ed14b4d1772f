#include "judge/pipeline/explain/probing.hpp"

#include <fmt/core.h>

#include "sandbox/system.hpp"

namespace gavel::pipeline {
namespace {

constexpr const char* sanitize_profile = "sanitize";
constexpr int sanitizer_slowdown = 10;
constexpr ByteSize largest_sanitized_stack = mib(512);
constexpr ByteSize sanitizer_overhead = mib(256);
constexpr ByteSize kept_report = mib(8);      // A report comes after the program's own debugging.
constexpr ByteSize least_pipe_room = kib(4);  // What any pipe takes without a reader.

std::string sanitized_errors(Lab& lab, const Executable& program, const Witness& witness) {
    using namespace std::chrono_literals;
    const problems::Definition& definition = lab.task().definition;
    const ByteSize stack = std::min(definition.memory_limit, largest_sanitized_stack);
    const auto needed = std::chrono::ceil<std::chrono::milliseconds>(witness.run.outcome.cpu_time);
    const auto time = 2s + (witness.run.finding.verdict == Verdict::time_limit ? 0s : sanitizer_slowdown * needed);
    const sandbox::Limits limits =
        program.limits(time, ByteSize{2 * (stack + definition.memory_limit).bytes} + sanitizer_overhead);

    sandbox::Request request = program.request(limits);
    request.input = witness.specimen.test.input;
    request.kept_errors = kept_report;
    request.environment.insert(
        request.environment.end(),
        {"ASAN_OPTIONS=detect_leaks=0:alloc_dealloc_mismatch=0:handle_abort=1:handle_sigill=1:quarantine_size_mb=32:"
         "detect_stack_use_after_return=0",  // With it, as from GCC 13 on, an endless recursion takes 20 s.
         "UBSAN_OPTIONS=print_stacktrace=1"});
    // Otherwise the stack may grow to the memory limit, and an endless recursion is killed without a report.
    request.command.insert(request.command.begin(),
                           {"sh", "-c", fmt::format(R"(ulimit -s {}; exec "$@")", stack.in_kib()), "sh"});
    std::string errors;
    lab.use([&](Workbench& bench) {
        errors = lab.is_interactive()
                     ? Examiner{bench, lab.task()}.examine(program, witness.specimen.test, limits).outcome.errors
                     : capture(bench.slot(), request).outcome.errors;
    });
    return errors;
}

}  // namespace

std::optional<Diagnosis> diagnose_fault(Lab& lab, const Source& source, const Executable& program,
                                        const Witness& witness) {
    const config::Language& language = program.language();
    const std::string file = file_name_for(language);
    const Verdict verdict = witness.run.finding.verdict;
    if (!language.flags.contains(sanitize_profile)) {
        return verdict == Verdict::runtime_error ? read_report(witness.run.outcome.errors, file, source.bytes)
                                                 : std::nullopt;
    }
    const Build build = lab.compile(Source{language.id, source.bytes}, sanitize_profile);
    if (!build.executable) {
        return std::nullopt;
    }
    auto diagnosis = read_report(sanitized_errors(lab, *build.executable, witness), file, source.bytes);
    // A report that names no line may be about the sanitizer itself. Its frames are larger than the real ones, so
    // their overflow says nothing about a run that ended well.
    if (!diagnosis || diagnosis->line == 0 ||
        (verdict == Verdict::wrong_answer &&
         (diagnosis->remark.cause == Cause::deep_recursion || diagnosis->remark.cause == Cause::large_locals))) {
        return std::nullopt;
    }
    return diagnosis;
}

bool waits_for_more(Lab& lab, const Executable& program, const Specimen& specimen) {
    using namespace std::chrono_literals;
    if (lab.is_interactive() || std::filesystem::file_size(specimen.test.input) > least_pipe_room.bytes) {
        return false;
    }
    sandbox::Limits limits = program.limits(300ms, lab.task().definition.memory_limit);
    limits.wall_time = 2 * limits.cpu_time;
    const std::string input = read_file(specimen.test.input);
    sandbox::Outcome outcome;
    lab.use([&](Workbench& bench) {
        outcome = run_reliably(limits, [&](const sandbox::Limits& allowed) {
            sandbox::Pipe pipe = sandbox::make_pipe();
            sandbox::must(::write(pipe.writer.get(), input.data(), input.size()), "fill a pipe");
            sandbox::Request request = program.request(allowed);
            request.input = std::move(pipe.reader);
            return bench.slot().run(std::move(request));
        });
    });
    return outcome.ending == sandbox::Ending::wall_limit;
}

}  // namespace gavel::pipeline
