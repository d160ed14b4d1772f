#include "judge/explain/explain.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <thread>

#include "judge/explain/compile_hints.hpp"
#include "judge/explain/dialogue.hpp"
#include "judge/explain/habits/habits.hpp"
#include "judge/explain/probing.hpp"
#include "judge/explain/search.hpp"

namespace gavel::explain {
namespace {

constexpr ByteSize largest_given_input = mib(8);
constexpr ByteSize largest_undescribed_input{400};
constexpr ByteSize longest_shown_output = kib(4);
constexpr ByteSize largest_tiny_input = kib(1);

Message in_words(const TaskFacts& facts, std::string_view input) {
    const auto words = facts.grammar ? facts.grammar->describe(input) : std::nullopt;
    return words.value_or(say("{0} bytes", input.size()));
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
    until_out_of_time([&] { example.validated = oracle.validity_of(failure.test) == Validity::valid; });
    if (failure.test.input_size() > largest_undescribed_input) {
        example.description = in_words(oracle.facts(), example.input);
    }
    return example;
}

Remark describe_ending(const Failure& failure) {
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
                    {fmt::format("{:.1f}", std::chrono::duration<double>{outcome.cpu_time}.count())}};
        case Verdict::memory_limit:
            return {failure.only_slow ? Cause::too_hungry : Cause::over_memory};
        case Verdict::output_limit:
            return {Cause::over_output};
        case Verdict::runtime_error:
            return outcome.ending == sandbox::Ending::exited
                       ? Remark{Cause::exit_status, {std::to_string(outcome.exit_code)}}
                       : Remark{Cause::crashes};
        default:
            return {Cause::wrong_output};
    }
}

// Puts the build with sanitizers into the cache, in another slot, while the search runs.
std::jthread compile_ahead(const SlotLender& lender, const Request& request, const config::Language& language) {
    return std::jthread{[&lender, &request, &language](const std::stop_token& stop) {
        try {
            TaskRunner runner{
                {lender.borrow, lender.wanted, stop, lender.alone}, request.task, TaskRunner::Clock::wall};
            std::ignore = runner.compile(Source{language.id, request.source.bytes}, sanitize_profile);
        } catch (...) {
            return;  // Whoever needs the build will meet the fault again.
        }
    }};
}

class Explainer {
public:
    Explainer(const SlotLender& lender, const Request& request)
        : lender_{lender},
          request_{request},
          runner_{lender, request.task, TaskRunner::Clock::working},
          oracle_{runner_, request.facts} {}

    std::optional<Explanation> run() {
        const TaskRunner::Duration budget = request_.budget;
        if (request_.result.verdict == Verdict::compile_error) {
            runner_.allow_until(budget);
            return explain_compile_error(runner_, request_.languages, request_.source,
                                         request_.result.compile_log.english());
        }
        runner_.allow_until(budget * 3 / 4);
        const Build build = runner_.compile(request_.source);
        if (!build.executable) {
            return std::nullopt;
        }
        const Executable& program = *build.executable;
        if (auto habits = find_habits(program)) {
            return habits;
        }
        const auto ahead = lender_.alone && program.language().flags.contains(sanitize_profile)
                               ? compile_ahead(lender_, request_, program.language())
                               : std::jthread{};
        auto explanation = explain_failure(program);
        if (runner_.is_interactive()) {
            until_out_of_time([&] { add_dialogue(program, explanation); });
        }
        return explanation;
    }

private:
    std::optional<Explanation> find_habits(const Executable& program) {
        std::optional<Explanation> habits;
        if (const Test* test = failed_test()) {
            runner_.allow_until(TaskRunner::Duration{request_.budget} / 2);
            until_out_of_time(
                [&] { habits = habits_in_running(runner_, request_.source, program, *test, request_.result.verdict); });
            runner_.allow_until(TaskRunner::Duration{request_.budget} * 3 / 4);
        }
        return habits;
    }

    std::optional<Explanation> explain_failure(const Executable& program) {
        const TaskRunner::Duration budget = request_.budget;
        Search search;
        // Such a program may well be right, and then the search would be long and in vain.
        const bool unsure = request_.facts.several_answers && request_.result.verdict == Verdict::wrong_answer;
        if (!unsure) {
            search = search_public_inputs(oracle_, program, request_.known(), {budget / 4, budget * 5 / 8});
        }
        if (!search.failure) {
            runner_.allow_until(budget * 7 / 8);
            until_out_of_time([&] { search.failure = run_failed_test(program); });
            if (search.failure && is_surely_wrong(request_.facts, search.failure->run)) {
                search.failure = shrink(oracle_, program, *search.failure, budget * 5 / 8);
            }
        }
        runner_.allow_until(budget);
        if (!search.failure) {
            // A long time limit may not fit into the budget, but judging has made that run already.
            return search.passed_generated && timed_out_on_a_large_test()
                       ? std::optional{Explanation{.remarks = {{Cause::too_slow}}}}
                       : std::nullopt;
        }
        Failure& failure = *search.failure;
        failure.only_slow |= search.passed_generated && is_over_a_limit(failure) &&
                             (failure.hidden ? !failure.minimal : failure.test.input_size() > largest_tiny_input);
        auto explanation = describe(program, failure);
        // Shrinking may have led from the crash to another fault, but the crash is what the verdict names.
        if (request_.result.verdict == Verdict::runtime_error && explanation &&
            explanation->kind != ExplanationKind::diagnostic && failure.run.finding.verdict != Verdict::runtime_error) {
            until_out_of_time([&] {
                const auto crash = run_failed_test(program);
                if (auto other = crash ? describe(program, *crash) : std::nullopt; other && other->line > 0) {
                    explanation = std::move(other);
                }
            });
        }
        return !explanation && unsure ? Explanation{.remarks = {{Cause::several_answers}}} : explanation;
    }

    void add_dialogue(const Executable& program, std::optional<Explanation>& explanation) {
        if (auto dialogue = dialogue_on_sample(runner_, program, request_.result)) {
            if (!explanation) {
                explanation = {.remarks = {{dialogue->fails ? Cause::dialogue_fails : Cause::dialogue_passes}}};
            }
            explanation->dialogue = std::move(dialogue);
        }
    }

    // Null when it has been removed since.
    [[nodiscard]] const Test* failed_test() const {
        const auto& results = request_.result.tests;
        const auto failure = std::ranges::find(results, request_.result.verdict, &TestResult::verdict);
        const auto test = std::ranges::find_if(request_.task.tests, [&](const Test& candidate) {
            return failure != results.end() && candidate.info.name == failure->name;
        });
        return test == request_.task.tests.end() ? nullptr : &*test;
    }

    [[nodiscard]] bool timed_out_on_a_large_test() {
        const Test* test = failed_test();
        return request_.result.verdict == Verdict::time_limit && test != nullptr &&
               runner_.load(*test).input_size() > largest_tiny_input;
    }

    // The run may pass this time; a sanitizer may still know why it did not before.
    std::optional<Failure> run_failed_test(const Executable& program) {
        const Test* test = failed_test();
        if (test == nullptr) {
            return std::nullopt;
        }
        Failure failure{.test = runner_.load(*test), .hidden = !test->info.sample};
        failure.run = runner_.examine(program, failure.test);
        return failure;
    }

    std::optional<Diagnosis> diagnose(const Executable& program, const Failure& failure) {
        // A program that reads all of its input at once rests on an open pipe too, but that one passes some test.
        const bool passed_a_test =
            std::ranges::count(request_.result.tests, Verdict::accepted, &TestResult::verdict) > 0;
        try {
            if (is_over_a_limit(failure) && !passed_a_test &&
                failure.run.outcome.ending != sandbox::Ending::wall_limit &&
                waits_for_more(runner_, program, failure.test)) {
                return Diagnosis{{Cause::reads_past_end}};
            }
            return diagnose_fault(runner_, request_.source, program, failure);
        } catch (const OutOfTime&) {
            return std::nullopt;
        }
    }

    std::optional<Explanation> describe(const Executable& program, const Failure& failure) {
        Explanation explanation{.example = example_from(oracle_, failure)};
        if (const auto diagnosis = diagnose(program, failure)) {
            explanation.kind = ExplanationKind::diagnostic;
            explanation.remarks = {diagnosis->remark};
            explanation.line = diagnosis->line;
        } else if (explanation.example) {
            explanation.kind = ExplanationKind::counterexample;
            explanation.remarks = {describe_ending(failure)};
        } else if (failure.only_slow) {
            explanation.remarks = {describe_ending(failure)};
        } else {
            return std::nullopt;
        }
        if (explanation.remarks.front().cause == Cause::never_ends) {
            until_out_of_time(
                [&] { explanation.line = spinning_line(runner_, request_.source, program, failure.test); });
            if (explanation.line > 0) {
                explanation.remarks.push_back({Cause::spins, {std::to_string(explanation.line)}});
            }
        }
        explanation.from_hidden_test = failure.hidden && explanation.kind != ExplanationKind::hint;
        if (explanation.kind == ExplanationKind::counterexample && failure.leftover) {
            explanation.remarks.push_back({Cause::leftover_state});
        }
        const pipeline::Finding& finding = failure.run.finding;
        if (explanation.example && request_.task.definition.checker && finding.verdict == Verdict::wrong_answer &&
            !finding.detail.empty()) {
            explanation.remarks.push_back({Cause::checker_says, {finding.detail.english()}});
        }
        return explanation;
    }

    const SlotLender& lender_;
    const Request& request_;
    TaskRunner runner_;
    Oracle oracle_;
};

}  // namespace

std::optional<Explanation> explain_verdict(const SlotLender& lender, const Request& request) {
    if (!wants_explaining(request.result.verdict) ||
        config::find_language(request.languages, request.source.language) == nullptr) {
        return std::nullopt;
    }
    try {
        return Explainer{lender, request}.run();
    } catch (const OutOfTime&) {
        return std::nullopt;
    }
}

}  // namespace gavel::explain
