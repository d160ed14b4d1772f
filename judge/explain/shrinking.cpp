#include "judge/explain/shrinking.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "judge/explain/cases.hpp"
#include "judge/explain/text/cuts.hpp"

namespace gavel::explain {
namespace {

constexpr ByteSize largest_shrunk_input = mib(8);
constexpr ByteSize largest_divided_input = kib(4);
// A failing step that waited for the full time limit would use up the budget, so a program that is out of time gets
// far less until the last step. The second of these is for one that is slow even on tiny inputs.
constexpr std::array short_limits{std::chrono::milliseconds{100}, std::chrono::milliseconds{500}};
// An input that has to be long has a great many slightly simpler ones. So many may be tried without a tenth's gain.
constexpr std::size_t long_input_length = 400;
constexpr int patience_with_a_long_input = 150;
constexpr int cost_of_a_timeout = 10;
// A student would rather have a handy input now than a slightly simpler one much later. It gets one share for a gain.
constexpr int shares_of_the_time = 16;

bool is_out_of_time(const Examination& run) {
    return run.finding.verdict == Verdict::time_limit;
}

class Shrinker {
public:
    struct Plan {
        std::chrono::milliseconds short_limit;
        TaskRunner::Duration until;
        bool careful = false;  // Each step has to be fair, and not only the last.
    };

    // Whatever fails under the full limits is recorded in `best` at once.
    Shrinker(Oracle& oracle, const Executable& program, Failure& best, const Plan& plan)
        : oracle_{oracle},
          runner_{oracle.runner()},
          program_{program},
          best_{best},
          plan_{plan},
          current_{best},
          input_{read_file(best.test.input)},
          milestone_{input_.size()} {}

    // False when the simplest input that is slow turns out to pass, given the full time.
    bool run() {
        const bool finished = descend();
        if (graded_) {
            best_.only_slow = true;
            return true;
        }
        if (current_.test.hash != best_.test.hash) {
            current_.run = runner_.examine(program_, current_.test);
            if (!is_surely_wrong(oracle_.facts(), current_.run)) {
                return false;
            }
            best_ = current_;
        }
        best_.minimal = finished;
        if (finished && input_.size() <= largest_divided_input.bytes) {
            divide_into_cases();
        }
        return true;
    }

private:
    // Whether it has tried all that was on offer.
    bool descend() {
        using Trial = problems::Grammar::Trial;
        if (const auto& shrinker = runner_.task().definition.shrinker) {
            return descend_by([&] { return authors_cuts(*shrinker); });
        }
        const auto& grammar = oracle_.facts().grammar;
        const bool fits = grammar && !grammar->fault_in(input_);
        if (fits) {
            std::ignore = grammar->shrink(std::string{input_}, [&](const std::string& candidate) {
                return gives_up() ? Trial::stop : take(candidate) ? Trial::fails : Trial::passes;
            });
        }
        // An inferred grammar knows only what the tests hold, and a validator may allow less.
        if (!gives_up() && (!fits || oracle_.facts().written.empty()) &&
            oracle_.validity_of(current_.test) == Validity::valid) {
            blind_ = true;
            return descend_by([&] { return std::optional{generic_cuts(input_)}; });
        }
        return fits && !gives_up();
    }

    bool descend_by(const std::function<std::optional<std::vector<Cut>>()>& list_cuts) {
        // Candidates that have just passed would mostly pass again, so after a small gain the search goes on from
        // the same place, and comes round to them last.
        std::size_t place = 0;
        while (const auto cuts = list_cuts()) {
            const std::size_t size = input_.size();
            std::size_t tried = 0;
            while (tried < cuts->size() && !gives_up() &&
                   !take(apply_cut(input_, (*cuts)[(place + tried) % cuts->size()]))) {
                ++tried;
            }
            if (tried == cuts->size() || gives_up()) {
                return tried == cuts->size();
            }
            const bool small_gain = 5 * input_.size() > 4 * size;
            place = small_gain ? (place + tried) % cuts->size() : 0;
        }
        return false;
    }

    std::optional<std::vector<Cut>> authors_cuts(const problems::Program& shrinker) {
        const auto printed = runner_.ask(shrinker, {}, current_.test.input);
        std::vector<Cut> cuts;
        for (std::size_t at = 0, end = 0; printed && (end = printed->find('\0', at)) != std::string::npos;
             at = end + 1) {
            cuts.push_back({{0, input_.size(), printed->substr(at, end - at)}});
        }
        return printed ? std::optional{std::move(cuts)} : std::nullopt;
    }

    [[nodiscard]] bool gives_up() const {
        const bool stalled = input_.size() > long_input_length
                                 ? effort_ > patience_with_a_long_input
                                 : input_.size() <= largest_handy_input.bytes &&
                                       runner_.elapsed() - milestone_at_ > plan_.until / shares_of_the_time;
        return graded_ || runner_.elapsed() >= plan_.until || (stalled && !runner_.task().definition.shrinker);
    }

    // Moves to the candidate if the program fails on it.
    bool take(const std::string& candidate) {
        if (!seen_.insert(hash_of(candidate)).second || (!best_.hidden && oracle_.facts().is_hidden_test(candidate))) {
            return false;
        }
        ++effort_;
        // Blind cuts are mostly invalid. Of other candidates, only those that fail are worth the validator's time.
        if (blind_ && oracle_.validity_of(runner_.write(candidate, &current_.test)) != Validity::valid) {
            return false;
        }
        const auto test = oracle_.answered(candidate, &current_.test);
        if (!test) {
            return false;
        }
        const auto limit = is_short_of_time() ? std::optional{plan_.short_limit} : std::nullopt;
        Failure next{*test, runner_.examine(program_, *test, limit), best_.hidden};
        effort_ += is_out_of_time(next.run) ? cost_of_a_timeout : 0;
        if (passed(next.run)) {
            note_pass(candidate, next);
        }
        // A crash has a line to show, so it is not traded for another failure.
        const bool loses_the_crash = current_.run.finding.verdict == Verdict::runtime_error &&
                                     next.run.finding.verdict != Verdict::runtime_error;
        if (!is_surely_wrong(oracle_.facts(), next.run) || loses_the_crash ||
            oracle_.validity_of(*test) == Validity::invalid || !fails_again(next, limit) ||
            (plan_.careful && !is_fair(oracle_, next))) {
            return false;
        }
        input_ = candidate;
        current_ = std::move(next);
        if (!limit || !is_out_of_time(current_.run)) {
            best_ = current_;
        }
        if (10 * input_.size() < 9 * milestone_) {
            milestone_ = input_.size();
            milestone_at_ = runner_.elapsed();
            effort_ = 0;
        }
        return true;
    }

    [[nodiscard]] bool is_short_of_time() const {
        const Verdict verdict = current_.run.finding.verdict;
        return (is_out_of_time(current_.run) || current_.run.outcome.cpu_time > plan_.short_limit) &&
               verdict != Verdict::wrong_answer && verdict != Verdict::runtime_error;
    }

    // A program that fails by chance, as on uninitialised memory, should get an input on which it mostly does.
    bool fails_again(const Failure& failure, std::optional<std::chrono::milliseconds> limit) {
        return failure.run.outcome.cpu_time >= plan_.short_limit / 2 || is_out_of_time(failure.run) ||
               failed(runner_.examine(program_, failure.test, limit));
    }

    void note_pass(const std::string& input, const Failure& pass) {
        const auto time = pass.run.outcome.cpu_time;
        const auto allowed = program_.limits(plan_.short_limit, {}).cpu_time;
        quickest_ = std::min(quickest_, time);
        graded_ = is_out_of_time(current_.run) && time > allowed / 2 && quickest_ < time / 4;
        if (input.size() + std::filesystem::file_size(pass.test.answer) <= largest_divided_input.bytes) {
            passed_.push_back({input, read_file(pass.test.answer)});
        }
    }

    void divide_into_cases() {
        if (std::filesystem::file_size(best_.test.answer) > largest_divided_input.bytes) {
            return;
        }
        const Solved whole{input_, read_file(best_.test.answer)};
        std::vector<std::string> answers;
        answers.reserve(passed_.size());
        for (const Solved& solved : passed_) {
            answers.push_back(solved.answer);
        }
        best_.cases = count_parts(whole.answer, answers);
        best_.leftover = best_.cases > 1 && is_two_passed_cases(oracle_, whole, passed_);
    }

    Oracle& oracle_;
    TaskRunner& runner_;
    const Executable& program_;
    Failure& best_;
    Plan plan_;
    Failure current_;
    std::string input_;
    std::set<Hash> seen_;
    std::vector<Solved> passed_;
    bool blind_ = false;  // The candidates are made without knowing the format.
    std::size_t milestone_;
    TaskRunner::Duration milestone_at_ = runner_.elapsed();
    int effort_ = 0;  // Since the input had the milestone's length.
    std::chrono::microseconds quickest_ = std::chrono::microseconds::max();
    bool graded_ = false;  // Some input nearly needs the short limit, and another far less.
};

Failure shrink_from(Failure failure, Oracle& oracle, const Executable& program, TaskRunner::Duration until,
                    bool careful) {
    if (std::ranges::none_of(short_limits, [&](auto short_limit) {
            return Shrinker{oracle, program, failure, {short_limit, until, careful}}.run();
        })) {
        failure.only_slow = true;
    }
    return failure;
}

}  // namespace

bool is_over_a_limit(const Failure& failure) {
    const Verdict verdict = failure.run.finding.verdict;
    return verdict == Verdict::time_limit || verdict == Verdict::memory_limit || verdict == Verdict::output_limit;
}

bool is_surely_wrong(const TaskFacts& facts, const Examination& run) {
    return failed(run) && !(facts.several_answers && run.finding.verdict == Verdict::wrong_answer);
}

bool is_fair(Oracle& oracle, const Failure& failure) {
    const TestFiles& test = failure.test;
    if (!oracle.confirms(test)) {
        return false;
    }
    // An author who wrote a validator has had the chance to rule out ties, and whatever else the tests lack.
    if (oracle.validity_of(test) == Validity::valid) {
        return true;
    }
    // What shows a program to be too slow is often too much for a solution that counts its steps.
    const Likeness likeness = oracle.likeness_of(test);
    return likeness == Likeness::unknown ? is_over_a_limit(failure)
                                         : likeness == Likeness::like && !oracle.is_tie(test);
}

Failure shrink(Oracle& oracle, const Executable& program, const Failure& start, TaskRunner::Duration until) {
    Failure shrunk = start;
    until_out_of_time([&] {
        if (!oracle.can_answer() || start.test.input_size() > largest_shrunk_input) {
            return;
        }
        Failure bold = shrink_from(start, oracle, program, until, false);
        shrunk = bold.test.hash == start.test.hash || is_fair(oracle, bold)
                     ? std::move(bold)
                     : shrink_from(start, oracle, program, until, true);
    });
    return shrunk;
}

}  // namespace gavel::explain
