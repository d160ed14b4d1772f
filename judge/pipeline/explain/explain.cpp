#include "judge/pipeline/explain/explain.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "judge/pipeline/explain/compile_hints.hpp"
#include "judge/pipeline/explain/probing.hpp"
#include "judge/pipeline/explain/search.hpp"

namespace gavel::pipeline {
namespace {

constexpr ByteSize largest_shown_input = kib(64);
constexpr ByteSize longest_shown_output = kib(4);
constexpr ByteSize largest_tiny_input = kib(1);

std::optional<Counterexample> example_from(const Witness& witness) {
    const TestCase& test = witness.specimen.test;
    if (witness.only_slow || !failed(witness.run) ||
        std::filesystem::file_size(test.input) > largest_shown_input.bytes) {
        return std::nullopt;
    }
    Excerpt expected{.limit = longest_shown_output};
    read_chunks(test.answer, [&](std::string_view chunk) { expected.add(chunk); });
    return Counterexample{.input = read_file(test.input),
                          .expected = expected.text,
                          .output = witness.run.output.text.substr(0, longest_shown_output.bytes),
                          .cut = expected.is_cut() || witness.run.output.length > longest_shown_output.bytes,
                          .minimal = witness.minimal};
}

bool is_over_a_limit(const Witness& witness) {
    const Verdict verdict = witness.run.finding.verdict;
    return verdict == Verdict::time_limit || verdict == Verdict::memory_limit || verdict == Verdict::output_limit;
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
            if (std::filesystem::file_size(witness.specimen.test.input) > largest_tiny_input.bytes) {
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

class Inquest {
public:
    Inquest(const SlotLender& lender, const Inquiry& inquiry)
        : inquiry_{inquiry}, lab_{lender, inquiry.task, Lab::Clock::working} {}

    std::optional<Explanation> run() {
        const Lab::Duration budget = inquiry_.budget;
        if (inquiry_.result.verdict == Verdict::compile_error) {
            lab_.allow_until(budget);
            return explain_compile_error(lab_, inquiry_.languages, inquiry_.source, inquiry_.result.compile_log);
        }
        lab_.allow_until(budget * 3 / 4);
        const Build build = lab_.compile(inquiry_.source);
        if (!build.executable) {
            return std::nullopt;
        }
        const Executable& program = *build.executable;
        Search search = search_public_inputs(lab_, program, inquiry_.known, budget / 4);
        bool hidden = false;
        if (!search.witness) {
            lab_.allow_until(budget * 7 / 8);
            search.witness = shrink_failed_test(program, search.passed_generated);
            hidden = search.witness && !failed_test()->info.sample;
        }
        lab_.allow_until(budget);
        auto explanation = search.witness ? describe(program, *search.witness) : std::nullopt;
        // Shrinking may have led from the crash to another fault, but the crash is what the verdict names.
        if (inquiry_.result.verdict == Verdict::runtime_error && explanation &&
            explanation->kind != ExplanationKind::diagnostic &&
            search.witness->run.finding.verdict != Verdict::runtime_error) {
            until_out_of_time([&] {
                const auto crash = run_failed_test(program);
                if (auto other = crash ? describe(program, *crash) : std::nullopt; other && other->line > 0) {
                    explanation = std::move(other);
                    hidden = !failed_test()->info.sample;
                }
            });
        }
        if (explanation) {
            explanation->from_hidden_test = hidden && explanation->kind != ExplanationKind::hint;
        }
        return explanation;
    }

private:
    // Null when it has been removed since.
    [[nodiscard]] const Test* failed_test() const {
        const auto& results = inquiry_.result.tests;
        const auto failure = std::ranges::find(results, inquiry_.result.verdict, &TestResult::verdict);
        const auto test = std::ranges::find_if(inquiry_.task.tests, [&](const Test& candidate) {
            return failure != results.end() && candidate.info.name == failure->name;
        });
        return test == inquiry_.task.tests.end() ? nullptr : &*test;
    }

    // The run may pass this time; a sanitizer may still know why it did not before.
    std::optional<Witness> run_failed_test(const Executable& program) {
        const Test* test = failed_test();
        if (test == nullptr) {
            return std::nullopt;
        }
        Witness witness{lab_.load(*test)};
        witness.run = lab_.examine(program, witness.specimen);
        return witness;
    }

    std::optional<Witness> shrink_failed_test(const Executable& program, bool passed_generated) {
        auto witness = run_failed_test(program);
        if (witness && failed(witness->run)) {
            witness = shrink(lab_, program, std::move(*witness));
            witness->only_slow |= passed_generated && !witness->minimal && is_over_a_limit(*witness);
        }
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
        Explanation explanation{.example = lab_.is_interactive() ? std::nullopt : example_from(witness)};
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
        if (explanation.example && witness.cases > 1) {
            explanation.remarks.push_back({Cause::leftover_state});
        }
        const Finding& finding = witness.run.finding;
        if (explanation.example && inquiry_.task.definition.checker && finding.verdict == Verdict::wrong_answer &&
            !finding.detail.empty()) {
            explanation.remarks.push_back({Cause::checker_says, {finding.detail}});
        }
        return explanation;
    }

    const Inquiry& inquiry_;
    Lab lab_;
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
