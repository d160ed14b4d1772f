#include "judge/explain/diagnoses.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "judge/explain/text/reports.hpp"
#include "judge/explain/text/scanning.hpp"
#include "judge/model/language_profile.hpp"
#include "sandbox/system.hpp"

namespace gavel::explain {
namespace {

constexpr ByteSize largest_given_input = mib(8);
constexpr ByteSize largest_undescribed_input{400};
constexpr ByteSize longest_shown_output = kib(4);
constexpr ByteSize least_pipe_room = kib(4);  // What any pipe takes without a reader.
constexpr std::chrono::milliseconds time_to_come_to_rest{300};
constexpr std::chrono::seconds time_to_start_sanitized{2};
constexpr int sanitizer_slowdown = 10;
constexpr std::chrono::seconds time_to_print_a_stack{3};

// It comes to rest when the input stays open instead of ending.
std::optional<Diagnosis> reads_past_the_end(TaskRunner& runner, const FailingProgram& failing) {
    const Failure& failure = failing.failure;
    // A program that reads all of its input at once rests on an open pipe too, but that one passes some test.
    if (!is_over_a_limit(failure) ||
        std::ranges::count(failing.result.tests, Verdict::accepted, &TestResult::verdict) > 0 ||
        failure.run.outcome.ending == sandbox::Ending::wall_limit || runner.is_interactive() ||
        failure.test.input_size() > least_pipe_room) {
        return std::nullopt;
    }
    sandbox::Limits limits = failing.program.limits(time_to_come_to_rest, runner.task().definition.memory_limit);
    limits.wall_time = 2 * limits.cpu_time;
    const std::string input = read_file(failure.test.input);
    sandbox::Outcome outcome;
    runner.use([&](Workbench& bench) {
        outcome = pipeline::run_reliably(limits, [&](const sandbox::Limits& allowed) {
            sandbox::Pipe pipe = sandbox::make_pipe();
            sandbox::must(::write(pipe.writer.get(), input.data(), input.size()), "fill a pipe");
            sandbox::Request request = failing.program.request(allowed);
            request.input = std::move(pipe.reader);
            return bench.slot().run(std::move(request));
        });
    });
    return outcome.ending == sandbox::Ending::wall_limit ? std::optional{Diagnosis{Cause::reads_past_end}}
                                                         : std::nullopt;
}

std::optional<Diagnosis> traceback(TaskRunner& /*runner*/, const FailingProgram& failing) {
    const config::Language& language = failing.program.language();
    const Examination& run = failing.failure.run;
    return !language.flags.contains(sanitize_profile) && run.finding.verdict == Verdict::runtime_error
               ? read_report(run.outcome.errors, file_name_for(language), failing.source.bytes)
               : std::nullopt;
}

std::optional<Diagnosis> sanitizer_report(TaskRunner& runner, const FailingProgram& failing) {
    const auto& [source, result, program, failure] = failing;
    const config::Language& language = program.language();
    const auto sanitized = language.flags.contains(sanitize_profile)
                               ? variant_of(runner.compile(Source{language.id, source.bytes}, sanitize_profile), true)
                               : std::nullopt;
    if (!sanitized) {
        return std::nullopt;
    }
    const Verdict verdict = failure.run.finding.verdict;
    const auto needed = std::chrono::ceil<std::chrono::milliseconds>(failure.run.outcome.cpu_time);
    const auto time = time_to_start_sanitized + needed * (verdict == Verdict::time_limit ? 0 : sanitizer_slowdown);
    auto diagnosis =
        read_report(runner.try_out(*sanitized, failure.test, time).errors, file_name_for(language), source.bytes);
    // A report that names no line may be about the sanitizer itself. Its frames are larger than the real ones, so
    // their overflow says nothing about a run that ended well.
    if (!diagnosis || diagnosis->line == 0 ||
        (verdict == Verdict::wrong_answer &&
         (diagnosis->cause == Cause::deep_recursion || diagnosis->cause == Cause::large_locals))) {
        return std::nullopt;
    }
    return diagnosis;
}

// In the order to try them. The first that finds something gives the headline.
constexpr std::array diagnoses{reads_past_the_end, traceback, sanitizer_report};

// Where the program is after a moment of running; 0 when that cannot be told.
int spinning_line(TaskRunner& runner, const FailingProgram& failing) {
    const config::Language& language = failing.program.language();
    const LanguageProfile& profile = profile_of(language.icpc_code);
    const bool sanitized = language.flags.contains(sanitize_profile);
    auto stopped = variant_of(
        runner.compile(Source{language.id, failing.source.bytes}, sanitized ? sanitize_profile : "judge"), sanitized);
    if (!stopped) {
        return 0;
    }
    stopped->stop_signal = sanitized ? "ABRT" : profile.stack_signal;
    const std::string errors = runner.try_out(*stopped, failing.failure.test, time_to_print_a_stack).errors;
    const std::string file = file_name_for(language);
    return profile.dumps_threads ? number_after(errors, "(" + file + ":")
                                 : read_report(errors, file, failing.source.bytes).value_or(Diagnosis{}).line;
}

std::optional<Counterexample> example_from(Oracle& oracle, const Failure& failure) {
    const TestFiles& test = failure.test;
    if (oracle.runner().is_interactive() || (failure.only_slow && failure.hidden) ||
        !is_surely_wrong(oracle.facts(), failure.run) || failure.test.input_size() > largest_given_input) {
        return std::nullopt;
    }
    pipeline::Excerpt expected{.limit = longest_shown_output};
    read_chunks(test.answer, [&](std::string_view chunk) { expected.add(chunk); });
    Counterexample example{.input = read_file(test.input),
                           .expected = expected.text,
                           .output = failure.run.output.text.substr(0, longest_shown_output.bytes),
                           .cut = expected.is_cut() || failure.run.output.length > longest_shown_output.bytes,
                           .minimal = failure.minimal};
    until_out_of_time([&] { example.validated = oracle.format().validity_of(failure.test) == Validity::valid; });
    if (failure.test.input_size() > largest_undescribed_input) {
        example.description = oracle.format().describe(example.input);
    }
    return example;
}

Diagnosis describe_ending(const Failure& failure) {
    const sandbox::Outcome& outcome = failure.run.outcome;
    switch (failure.run.finding.verdict) {
        case Verdict::time_limit:
            if (outcome.ending == sandbox::Ending::wall_limit) {
                return {Cause::sleeps};
            }
            if (failure.only_slow) {
                return {Cause::too_slow};
            }
            if (failure.test.input_size() > largest_tiny_input) {
                return {Cause::over_time};
            }
            return {Cause::never_ends,
                    say("Your program never ends on this tiny input: it was stopped after {0} s.",
                        fmt::format("{:.1f}", std::chrono::duration<double>{outcome.cpu_time}.count()))};
        case Verdict::memory_limit:
            return {failure.only_slow ? Cause::too_hungry : Cause::over_memory};
        case Verdict::output_limit:
            return {Cause::over_output};
        case Verdict::runtime_error:
            return outcome.ending == sandbox::Ending::exited
                       ? Diagnosis{Cause::exit_status,
                                   say("Your program ends with exit status {0} instead of 0.", outcome.exit_code)}
                       : Diagnosis{Cause::crashes};
        default:
            return {Cause::wrong_output};
    }
}

}  // namespace

std::optional<Explanation> explain_failure(Oracle& oracle, const FailingProgram& failing) {
    TaskRunner& runner = oracle.runner();
    const Failure& failure = failing.failure;
    auto example = example_from(oracle, failure);
    std::optional<Diagnosis> found;
    for (const auto diagnose : diagnoses) {
        if (!found) {
            until_out_of_time([&] { found = diagnose(runner, failing); });
        }
    }
    Explanation explanation = explanation_of(found.value_or(describe_ending(failure)));
    explanation.example = std::move(example);
    if (found) {
        explanation.kind = ExplanationKind::diagnostic;
    } else if (explanation.example) {
        explanation.kind = ExplanationKind::counterexample;
    } else if (!failure.only_slow) {
        return std::nullopt;
    }
    if (explanation.cause == Cause::never_ends) {
        until_out_of_time([&] { explanation.line = spinning_line(runner, failing); });
        if (explanation.line > 0) {
            explanation.sentences.push_back(
                say("It was still on line {0}: see that the loop there can end.", explanation.line));
        }
    }
    explanation.from_hidden_test = failure.hidden && explanation.kind != ExplanationKind::hint;
    if (explanation.kind == ExplanationKind::counterexample && failure.leftover) {
        explanation.sentences.push_back(say("Each case passes alone, so something is left over from the case before."));
    }
    const pipeline::Finding& finding = failure.run.finding;
    if (explanation.example && runner.task().definition.checker && finding.verdict == Verdict::wrong_answer &&
        !finding.detail.empty()) {
        explanation.sentences.push_back(say("The checker says: {0}", finding.detail));
    }
    return explanation;
}

}  // namespace gavel::explain
