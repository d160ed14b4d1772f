#include "judge/pipeline/explain/explain.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <thread>

#include "judge/pipeline/explain/compile_hints.hpp"
#include "judge/pipeline/explain/dialogue.hpp"
#include "judge/pipeline/explain/habits/habits.hpp"
#include "judge/pipeline/explain/probing.hpp"
#include "judge/pipeline/explain/search.hpp"

namespace gavel::pipeline {
namespace {

constexpr ByteSize largest_given_input = mib(8);
constexpr ByteSize largest_undescribed_input{400};
constexpr ByteSize longest_shown_output = kib(4);
constexpr ByteSize largest_tiny_input = kib(1);

Message in_words(const Dossier& dossier, std::string_view input) {
    const auto words = dossier.grammar ? dossier.grammar->describe(input) : std::nullopt;
    return words.value_or(say("{0} bytes", input.size()));
}

std::optional<Counterexample> example_from(Oracle& oracle, const Witness& witness) {
    const TestCase& test = witness.specimen.test;
    if (oracle.lab().is_interactive() || (witness.only_slow && witness.hidden) ||
        !is_surely_wrong(oracle.dossier(), witness.run) || witness.specimen.size() > largest_given_input) {
        return std::nullopt;
    }
    Excerpt expected{.limit = longest_shown_output};
    read_chunks(test.answer, [&](std::string_view chunk) { expected.add(chunk); });
    Counterexample example{.input = read_file(test.input),
                           .expected = expected.text,
                           .output = witness.run.output.text.substr(0, longest_shown_output.bytes),
                           .cut = expected.is_cut() || witness.run.output.length > longest_shown_output.bytes,
                           .minimal = witness.minimal};
    until_out_of_time([&] { example.validated = oracle.validity_of(witness.specimen) == Validity::valid; });
    if (witness.specimen.size() > largest_undescribed_input) {
        example.description = in_words(oracle.dossier(), example.input);
    }
    return example;
}

Remark describe_ending(const Witness& witness) {
    const sandbox::Outcome& outcome = witness.run.outcome;
    switch (witness.run.finding.verdict) {
        case Verdict::time_limit:
            if (outcome.ending == sandbox::Ending::wall_limit) {
                return {Cause::sleeps};
            }
            if (witness.only_slow) {
                return {Cause::too_slow};
            }
            if (witness.specimen.size() > largest_tiny_input) {
                return {Cause::over_time};
            }
            return {Cause::never_ends,
                    {fmt::format("{:.1f}", std::chrono::duration<double>{outcome.cpu_time}.count())}};
        case Verdict::memory_limit:
            return {witness.only_slow ? Cause::too_hungry : Cause::over_memory};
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
std::jthread compile_ahead(const SlotLender& lender, const Inquiry& inquiry, const config::Language& language) {
    return std::jthread{[&lender, &inquiry, &language](const std::stop_token& stop) {
        try {
            Lab lab{{lender.borrow, lender.wanted, stop, lender.alone}, inquiry.task, Lab::Clock::wall};
            std::ignore = lab.compile(Source{language.id, inquiry.source.bytes}, sanitize_profile);
        } catch (...) {
            return;  // Whoever needs the build will meet the fault again.
        }
    }};
}

class Inquest {
public:
    Inquest(const SlotLender& lender, const Inquiry& inquiry)
        : lender_{lender},
          inquiry_{inquiry},
          lab_{lender, inquiry.task, Lab::Clock::working},
          oracle_{lab_, inquiry.dossier} {}

    std::optional<Explanation> run() {
        const Lab::Duration budget = inquiry_.budget;
        if (inquiry_.result.verdict == Verdict::compile_error) {
            lab_.allow_until(budget);
            return explain_compile_error(lab_, inquiry_.languages, inquiry_.source,
                                         inquiry_.result.compile_log.english());
        }
        lab_.allow_until(budget * 3 / 4);
        const Build build = lab_.compile(inquiry_.source);
        if (!build.executable) {
            return std::nullopt;
        }
        const Executable& program = *build.executable;
        if (auto habits = find_habits(program)) {
            return habits;
        }
        const auto ahead = lender_.alone && program.language().flags.contains(sanitize_profile)
                               ? compile_ahead(lender_, inquiry_, program.language())
                               : std::jthread{};
        auto explanation = explain_failure(program);
        if (lab_.is_interactive()) {
            until_out_of_time([&] { add_dialogue(program, explanation); });
        }
        return explanation;
    }

private:
    std::optional<Explanation> find_habits(const Executable& program) {
        std::optional<Explanation> habits;
        if (const Test* test = failed_test()) {
            lab_.allow_until(Lab::Duration{inquiry_.budget} / 2);
            until_out_of_time(
                [&] { habits = habits_in_running(lab_, inquiry_.source, program, *test, inquiry_.result.verdict); });
            lab_.allow_until(Lab::Duration{inquiry_.budget} * 3 / 4);
        }
        return habits;
    }

    std::optional<Explanation> explain_failure(const Executable& program) {
        const Lab::Duration budget = inquiry_.budget;
        Search search;
        // Such a program may well be right, and then the search would be long and in vain.
        const bool unsure = inquiry_.dossier.several_answers && inquiry_.result.verdict == Verdict::wrong_answer;
        if (!unsure) {
            search = search_public_inputs(oracle_, program, inquiry_.known(), {budget / 4, budget * 5 / 8});
        }
        if (!search.witness) {
            lab_.allow_until(budget * 7 / 8);
            until_out_of_time([&] { search.witness = run_failed_test(program); });
            if (search.witness && is_surely_wrong(inquiry_.dossier, search.witness->run)) {
                search.witness = shrink(oracle_, program, *search.witness, budget * 5 / 8);
            }
        }
        lab_.allow_until(budget);
        if (!search.witness) {
            // A long time limit may not fit into the budget, but judging has made that run already.
            return search.passed_generated && timed_out_on_a_large_test()
                       ? std::optional{Explanation{.remarks = {{Cause::too_slow}}}}
                       : std::nullopt;
        }
        Witness& witness = *search.witness;
        witness.only_slow |= search.passed_generated && is_over_a_limit(witness) &&
                             (witness.hidden ? !witness.minimal : witness.specimen.size() > largest_tiny_input);
        auto explanation = describe(program, witness);
        // Shrinking may have led from the crash to another fault, but the crash is what the verdict names.
        if (inquiry_.result.verdict == Verdict::runtime_error && explanation &&
            explanation->kind != ExplanationKind::diagnostic && witness.run.finding.verdict != Verdict::runtime_error) {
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
        if (auto dialogue = overhear_sample(lab_, program, inquiry_.result)) {
            if (!explanation) {
                explanation = {.remarks = {{dialogue->fails ? Cause::dialogue_fails : Cause::dialogue_passes}}};
            }
            explanation->dialogue = std::move(dialogue);
        }
    }

    // Null when it has been removed since.
    [[nodiscard]] const Test* failed_test() const {
        const auto& results = inquiry_.result.tests;
        const auto failure = std::ranges::find(results, inquiry_.result.verdict, &TestResult::verdict);
        const auto test = std::ranges::find_if(inquiry_.task.tests, [&](const Test& candidate) {
            return failure != results.end() && candidate.info.name == failure->name;
        });
        return test == inquiry_.task.tests.end() ? nullptr : &*test;
    }

    [[nodiscard]] bool timed_out_on_a_large_test() {
        const Test* test = failed_test();
        return inquiry_.result.verdict == Verdict::time_limit && test != nullptr &&
               lab_.load(*test).size() > largest_tiny_input;
    }

    // The run may pass this time; a sanitizer may still know why it did not before.
    std::optional<Witness> run_failed_test(const Executable& program) {
        const Test* test = failed_test();
        if (test == nullptr) {
            return std::nullopt;
        }
        Witness witness{.specimen = lab_.load(*test), .hidden = !test->info.sample};
        witness.run = lab_.examine(program, witness.specimen);
        return witness;
    }

    std::optional<Diagnosis> diagnose(const Executable& program, const Witness& witness) {
        // A program that reads all of its input at once rests on an open pipe too, but that one passes some test.
        const bool passed_a_test =
            std::ranges::count(inquiry_.result.tests, Verdict::accepted, &TestResult::verdict) > 0;
        try {
            if (is_over_a_limit(witness) && !passed_a_test &&
                witness.run.outcome.ending != sandbox::Ending::wall_limit &&
                waits_for_more(lab_, program, witness.specimen)) {
                return Diagnosis{{Cause::reads_past_end}};
            }
            return diagnose_fault(lab_, inquiry_.source, program, witness);
        } catch (const OutOfTime&) {
            return std::nullopt;
        }
    }

    std::optional<Explanation> describe(const Executable& program, const Witness& witness) {
        Explanation explanation{.example = example_from(oracle_, witness)};
        if (const auto diagnosis = diagnose(program, witness)) {
            explanation.kind = ExplanationKind::diagnostic;
            explanation.remarks = {diagnosis->remark};
            explanation.line = diagnosis->line;
        } else if (explanation.example) {
            explanation.kind = ExplanationKind::counterexample;
            explanation.remarks = {describe_ending(witness)};
        } else if (witness.only_slow) {
            explanation.remarks = {describe_ending(witness)};
        } else {
            return std::nullopt;
        }
        if (explanation.remarks.front().cause == Cause::never_ends) {
            until_out_of_time(
                [&] { explanation.line = spinning_line(lab_, inquiry_.source, program, witness.specimen); });
            if (explanation.line > 0) {
                explanation.remarks.push_back({Cause::spins, {std::to_string(explanation.line)}});
            }
        }
        explanation.from_hidden_test = witness.hidden && explanation.kind != ExplanationKind::hint;
        if (explanation.kind == ExplanationKind::counterexample && witness.leftover) {
            explanation.remarks.push_back({Cause::leftover_state});
        }
        const Finding& finding = witness.run.finding;
        if (explanation.example && inquiry_.task.definition.checker && finding.verdict == Verdict::wrong_answer &&
            !finding.detail.empty()) {
            explanation.remarks.push_back({Cause::checker_says, {finding.detail.english()}});
        }
        return explanation;
    }

    const SlotLender& lender_;
    const Inquiry& inquiry_;
    Lab lab_;
    Oracle oracle_;
};

}  // namespace

std::optional<Explanation> explain(const SlotLender& lender, const Inquiry& inquiry) {
    if (!wants_explaining(inquiry.result.verdict) ||
        config::find_language(inquiry.languages, inquiry.source.language) == nullptr) {
        return std::nullopt;
    }
    try {
        return Inquest{lender, inquiry}.run();
    } catch (const OutOfTime&) {
        return std::nullopt;
    }
}

}  // namespace gavel::pipeline
