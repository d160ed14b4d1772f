#include "judge/explain/explain.hpp"

#include <algorithm>
#include <array>
#include <thread>

#include "judge/explain/compile_hints.hpp"
#include "judge/explain/diagnoses.hpp"
#include "judge/explain/dialogue.hpp"
#include "judge/explain/habits/habits.hpp"
#include "judge/explain/search.hpp"
#include "judge/explain/text/diagnosis.hpp"
#include "judge/model/word_rules.hpp"

namespace gavel::explain {
namespace {

// The share of the budget, in eighths, that may be spent when each kind of work ends. What one leaves goes to the next.
enum class Share {
    looking = 2,        // For an input that fails. One that exists is mostly found at once.
    habits = 4,         // Trying a fix means compiling.
    shrinking = 5,      // No new candidate is tried after this.
    public_inputs = 6,  // Runs that are under way may end. Compiling the program has as long.
    failed_test = 7,    // It may need the whole time limit.
    all = 8,            // So an eighth is always left for the sanitizers.
};

// Puts the recorded build, which has the sanitizers too, into the cache, in another slot, while the search runs.
std::jthread compile_ahead(const SlotLender& lender, const Request& request, const config::Language& language) {
    return std::jthread{[&lender, &request, &language](const std::stop_token& stop) {
        try {
            TaskRunner runner{
                {lender.borrow, lender.wanted, stop, lender.alone}, request.task, TaskRunner::Clock::wall};
            std::ignore = recorded_build(runner, request.source, language);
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
          oracle_{runner_, request.facts, request.voting} {}

    std::optional<Explanation> run() {
        // In order, until one has an explanation. One that runs out of time keeps what it has found.
        static constexpr std::array steps{
            std::pair{&Explainer::compile, Share::public_inputs},
            std::pair{&Explainer::find_habits, Share::habits},
            std::pair{&Explainer::search, Share::public_inputs},
            std::pair{&Explainer::shrink_failed_test, Share::failed_test},
            std::pair{&Explainer::diagnose, Share::all},
        };
        if (verdict_ == Verdict::compile_error) {
            runner_.allow_until(end_of(Share::all));
            return explain_compile_error(runner_, request_.languages, request_.source,
                                         request_.result.compile_log.english());
        }
        if (request_.task.definition.code_tests != problems::CodeTests::none) {
            return std::nullopt;  // Nothing can vary a piece of code, and the result shows the one that failed.
        }
        for (const auto& [step, share] : steps) {
            runner_.allow_until(end_of(share));
            until_out_of_time(std::bind_front(step, this));
            if (explanation_ || !program_) {
                break;
            }
        }
        return explanation_;
    }

private:
    void compile() { program_ = runner_.compile(request_.source).executable; }

    void find_habits() {
        if (const Test* test = failed_test()) {
            explanation_ = habits_in_running(runner_, request_.source, *program_, *test, verdict_);
            if (explanation_ && test->info.sample && verdict_ == Verdict::wrong_answer) {
                explanation_->example = example_from(oracle_, run_failed_test().value());
            }
        }
    }

    void search() {
        if (lender_.alone && program_->language().flags.contains(sanitize_profile)) {
            ahead_ = compile_ahead(lender_, request_, program_->language());
        }
        if (!may_be_right()) {
            // Its share counts from now, since trying habits may have taken longer than that.
            const auto looking = std::min(runner_.elapsed() + end_of(Share::looking), end_of(Share::shrinking));
            found_ = search_public_inputs(oracle_, *program_, request_.known(), {looking, end_of(Share::shrinking)});
        }
    }

    void shrink_failed_test() {
        if (!found_.failure) {
            found_.failure = run_failed_test();
            if (found_.failure && is_surely_wrong(request_.facts, found_.failure->run)) {
                found_.failure = shrink(oracle_, *program_, *found_.failure, end_of(Share::shrinking));
            }
        }
    }

    void diagnose() {
        if (!found_.failure) {
            found_.failure = sample_as_judged();
        }
        if (found_.failure) {
            diagnose_failure(*found_.failure);
        } else if (found_.passed_generated && timed_out_on_a_large_test()) {
            // A long time limit may not fit into the budget, but judging has made that run already.
            explanation_ = explanation_of({Cause::too_slow});
        }
        if (auto dialogue =
                runner_.is_interactive() ? dialogue_on_sample(runner_, *program_, request_.result) : std::nullopt) {
            if (!explanation_) {
                explanation_ = explanation_of({dialogue->fails ? Cause::dialogue_fails : Cause::dialogue_passes});
            }
            explanation_->dialogue = std::move(dialogue);
        }
    }

    void diagnose_failure(Failure& failure) {
        const auto explain = [&](const Failure& one) {
            return explain_failure({request_.source, request_.result, *program_, one, oracle_});
        };
        failure.only_slow |= found_.passed_generated && is_over_a_limit(failure) &&
                             (failure.hidden ? !failure.minimal : failure.test.input_size() > largest_tiny_input);
        explanation_ = explain(failure);
        if (!explanation_ && may_be_right()) {
            explanation_ = explanation_of({Cause::several_answers});
        }
        // Shrinking may have led from the crash to another fault, but the crash is what the verdict names.
        if (verdict_ == Verdict::runtime_error && explanation_ && explanation_->kind != ExplanationKind::diagnostic &&
            failure.run.finding.verdict != Verdict::runtime_error) {
            const auto crash = run_failed_test();
            if (auto other = crash ? explain(*crash) : std::nullopt; other && other->line > 0) {
                explanation_ = std::move(other);
            }
        }
    }

    [[nodiscard]] TaskRunner::Duration end_of(Share share) const {
        return TaskRunner::Duration{request_.budget} * static_cast<int>(share) / static_cast<int>(Share::all);
    }

    // Then a search would be long and in vain.
    [[nodiscard]] bool may_be_right() const {
        return request_.facts.several_answers && verdict_ == Verdict::wrong_answer;
    }

    // Null when it has been removed since.
    [[nodiscard]] const Test* failed_test() const {
        const auto& results = request_.result.tests;
        const auto failure = std::ranges::find(results, verdict_, &TestResult::verdict);
        const auto test = std::ranges::find_if(request_.task.tests, [&](const Test& candidate) {
            return failure != results.end() && candidate.info.name == failure->name;
        });
        return test == request_.task.tests.end() ? nullptr : &*test;
    }

    [[nodiscard]] bool timed_out_on_a_large_test() {
        const Test* test = failed_test();
        return verdict_ == Verdict::time_limit && test != nullptr &&
               runner_.load(*test).input_size() > largest_tiny_input;
    }

    // For a program that is out of time, when the budget did not suffice to run it again.
    std::optional<Failure> sample_as_judged() {
        const Test* test = failed_test();
        if (verdict_ != Verdict::time_limit || test == nullptr || !test->info.sample) {
            return std::nullopt;
        }
        const TestResult& judged = *std::ranges::find(request_.result.tests, verdict_, &TestResult::verdict);
        Examination run{.finding = {verdict_, judged.detail}, .output = {.limit = {judged.output.size()}}};
        run.outcome.ending = judged.time < request_.task.definition.time_limit ? sandbox::Ending::wall_limit
                                                                               : sandbox::Ending::cpu_limit;
        run.outcome.cpu_time = judged.time;
        run.output.add(judged.output);
        return Failure{runner_.load(*test), std::move(run)};
    }

    // The run may pass this time; a sanitizer may still know why it did not before.
    std::optional<Failure> run_failed_test() {
        const Test* test = failed_test();
        if (test == nullptr) {
            return std::nullopt;
        }
        const TestFiles files = runner_.load(*test);
        return Failure{files, runner_.examine(*program_, files), !test->info.sample};
    }

    const SlotLender& lender_;
    const Request& request_;
    Verdict verdict_ = request_.result.verdict;
    TaskRunner runner_;
    Oracle oracle_;
    std::optional<Executable> program_;
    Search found_;
    std::optional<Explanation> explanation_;
    std::jthread ahead_;
};

}  // namespace

std::optional<Explanation> explain_verdict(const SlotLender& lender, const Request& request) {
    const config::Language* language = config::find_language(request.languages, request.source.language);
    if (!wants_explaining(request.result.verdict) || language == nullptr ||
        broken_word_rules(request.task.definition, request.source, request.languages)) {
        return std::nullopt;
    }
    // Messages call a lone file by the name that it is compiled under, which the student never saw.
    const bool is_lone = request.source.name.empty();
    Source source = request.source;
    if (is_lone) {
        source.name = pipeline::name_for_grader(*language, request.task.definition.grader_names);
    }
    const Request named{request.languages, request.task,   request.facts, source,
                        request.result,    request.budget, request.known, request.voting};
    auto explanation = Explainer{lender, named}.run();
    if (explanation && (is_lone || (explanation->file.empty() && explanation->line > 0))) {
        explanation->file = request.source.name;
    }
    return explanation;
}

}  // namespace gavel::explain
