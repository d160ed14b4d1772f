#include "judge/explain/diagnoses.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "judge/explain/near_miss.hpp"
#include "judge/explain/record/recording_format.hpp"
#include "judge/explain/recorded_faults.hpp"
#include "judge/explain/repairs.hpp"
#include "judge/explain/text/reports.hpp"
#include "judge/explain/text/scanning.hpp"
#include "judge/model/language_profile.hpp"

namespace gavel::explain {
namespace {

constexpr ByteSize largest_given_input = mib(8);
constexpr ByteSize largest_undescribed_input{400};
constexpr std::chrono::seconds time_to_start_sanitized{2};
constexpr int sanitizer_slowdown = 10;
constexpr std::chrono::seconds time_to_print_a_stack{3};

void record(FailingProgram& failing) {
    const Failure& failure = failing.failure;
    TaskRunner& runner = failing.oracle.runner();
    if (failure.test.input_size() <= largest_recorded_input && !failure.only_slow) {
        failing.recorded = recorded_build(runner, failing.source, failing.program.language());
    }
    if (failing.recorded) {
        const Detail detail = failure.hidden ? Detail::summary : Detail::steps;
        failing.recording = read_recording(record_run(runner, *failing.recorded, failure.test, detail));
        if (failure.run.bare_answer) {
            failing.recording->leave_out_prompts(failure.run.output.text);
        }
    }
}

std::optional<Diagnosis> traceback(TaskRunner& runner, const FailingProgram& failing) {
    const config::Language& language = failing.program.language();
    const Examination& run = failing.failure.run;
    const auto error = !language.flags.contains(sanitize_profile) && run.finding.verdict == Verdict::runtime_error
                           ? read_report(run.outcome.errors, failing.source, language)
                           : std::nullopt;
    return error ? std::optional{in_plain_words(runner, failing, *error)} : std::nullopt;
}

std::optional<Diagnosis> sanitizer_report(TaskRunner& runner, const FailingProgram& failing) {
    const Source& source = failing.source;
    const Failure& failure = failing.failure;
    const config::Language& language = failing.program.language();
    if (!language.flags.contains(sanitize_profile)) {
        return std::nullopt;
    }
    const auto sanitized = failing.recorded
                               ? failing.recorded
                               : variant_of(runner.compile(source.in_language(language.id), sanitize_profile), true);
    if (!sanitized) {
        return std::nullopt;
    }
    const Verdict verdict = failure.run.finding.verdict;
    const auto needed = std::chrono::ceil<std::chrono::milliseconds>(failure.run.outcome.cpu_time);
    const auto time = time_to_start_sanitized + needed * (verdict == Verdict::time_limit ? 0 : sanitizer_slowdown);
    auto diagnosis = read_report(runner.try_out(*sanitized, failure.test, time).errors, source, language);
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
constexpr std::array diagnoses{
    suspect_line,     unset_variable, endless_loop, failed_read,  traceback,
    sanitizer_report, missing_return, guessed_line, unread_input, unset_variable_among_faults};

// Where a program that cannot be recorded is after a moment of running; 0 when that cannot be told.
int line_in_thread_dump(TaskRunner& runner, const FailingProgram& failing) {
    const config::Language& language = failing.program.language();
    auto stopped = profile_of(language.icpc_code).dumps_threads
                       ? variant_of(runner.compile(failing.source.in_language(language.id)))
                       : std::nullopt;
    if (!stopped) {
        return 0;
    }
    stopped->dumps_threads = true;
    const std::string errors = runner.try_out(*stopped, failing.failure.test, time_to_print_a_stack).errors;
    return number_after(errors, "(" + file_name_for(failing.source, language) + ":");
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

// They take the place of "a wrong answer", and follow any other cause.
void add_slips(Explanation& explanation, const std::vector<Diagnosis>& slips) {
    if (!slips.empty() && explanation.cause == Cause::wrong_output) {
        explanation.cause = slips.front().cause;
        explanation.file = slips.front().file;
        explanation.line = slips.front().line;
        explanation.sentences.clear();
    }
    std::ranges::transform(slips, std::back_inserter(explanation.sentences), &Diagnosis::sentence);
}

// A driver that ends well has reported on every call, and the comparison has a sentence about the one that fails.
void lead_with_the_call(Explanation& explanation, const Examination& run) {
    if (run.outcome.ending != sandbox::Ending::exited || run.outcome.exit_code != 0 || run.finding.detail.empty()) {
        return;
    }
    if (explanation.cause == Cause::wrong_output || explanation.cause == Cause::exit_status) {
        explanation.cause =
            run.finding.verdict == Verdict::runtime_error ? Cause::uncaught_exception : Cause::wrong_output;
        explanation.sentences.front() = run.finding.detail;
    } else {
        explanation.sentences.insert(explanation.sentences.begin(), run.finding.detail);
    }
}

}  // namespace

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
                           .minimal = failure.minimal,
                           .simpler_pass = failure.simpler_pass};
    if (compares_printed_text(oracle.runner().task())) {
        pipeline::Marks marks = marks_for(differences_of(test, failure.run), example.output, example.expected);
        example.expected_marks = std::move(marks.answer);
        example.output_marks = std::move(marks.output);
    }
    until_out_of_time([&] { example.validated = oracle.format().validity_of(failure.test) == Validity::valid; });
    if (failure.test.input_size() > largest_undescribed_input) {
        example.description = oracle.format().describe(example.input);
    }
    return example;
}

std::optional<Explanation> explain_failure(FailingProgram failing) {
    Oracle& oracle = failing.oracle;
    TaskRunner& runner = oracle.runner();
    const Failure& failure = failing.failure;
    auto example = example_from(oracle, failure);
    until_out_of_time([&] { record(failing); });
    std::optional<Diagnosis> found;
    for (const auto diagnose : diagnoses) {
        if (!found) {
            until_out_of_time([&] { found = diagnose(runner, failing); });
        }
    }
    if (found && found->sentence == sentence_of(Cause::index_outside)) {
        found = index_past_the_end(failing, *found).value_or(*found);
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
    if (explanation.example) {
        until_out_of_time([&] { add_slips(explanation, slips_in_output(runner, failing)); });
    }
    if (!found && explanation.cause == Cause::never_ends) {
        until_out_of_time([&] { explanation.line = line_in_thread_dump(runner, failing); });
        if (explanation.line > 0) {
            explanation.sentences.push_back(
                say("It was still on line {0}: see that the loop there can end.", explanation.line));
        }
    }
    until_out_of_time([&] {
        if (varies_between_runs(runner, failing)) {
            explanation.sentences.push_back(say("The result changes from run to run."));
        }
    });
    explanation.from_hidden_test = failure.hidden && explanation.kind != ExplanationKind::hint;
    if (explanation.kind == ExplanationKind::counterexample && failure.leftover) {
        explanation.sentences.push_back(say("Each case passes alone, so something is left over from the case before."));
    }
    const pipeline::Finding& finding = failure.run.finding;
    if (explanation.example && runner.task().definition.checker && finding.verdict == Verdict::wrong_answer &&
        !finding.detail.empty()) {
        explanation.sentences.push_back(say("The checker says: {0}", finding.detail));
    }
    if (explanation.example && runner.task().definition.calls) {
        lead_with_the_call(explanation, failure.run);
    }
    return explanation;
}

}  // namespace gavel::explain
