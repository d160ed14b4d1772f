#include "judge/explain/shrinking.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "judge/explain/cases.hpp"

namespace gavel::explain {
namespace {

constexpr ByteSize largest_shrunk_input = mib(8);
constexpr ByteSize largest_divided_input = kib(4);
// A failing step that waited for the full time limit would use up the budget, so a program that is out of time gets
// far less until the last step. The second of these is for one that is slow even on tiny inputs.
constexpr std::array short_limits{std::chrono::milliseconds{100}, std::chrono::milliseconds{500}};
// An input that has to be long has a great many slightly simpler ones. So many may be tried without a real gain.
constexpr std::size_t long_input_length = 400;
constexpr int patience_with_a_long_input = 150;
constexpr std::size_t percent_left_by_a_real_gain = 90;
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
        const bool finished = oracle_.format().shrink(
            {current_.test, input_, std::bind_front(&Shrinker::take, this), [this] { return gives_up(); }});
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
        best_.simpler_pass = finished && simpler_.contains(Tried::passes) && !simpler_.contains(Tried::fails_otherwise);
        if (finished && input_.size() <= largest_divided_input.bytes) {
            divide_into_cases();
        }
        return true;
    }

private:
    enum class Tried { unusable, passes, fails_otherwise };

    [[nodiscard]] bool gives_up() const {
        // Handy calls have so few simpler ones that all are tried.
        const bool stalled = input_.size() > long_input_length
                                 ? effort_ > patience_with_a_long_input
                                 : input_.size() <= largest_handy_input.bytes && !oracle_.facts().calls &&
                                       runner_.elapsed() - milestone_at_ > plan_.until / shares_of_the_time;
        return graded_ || runner_.elapsed() >= plan_.until || (stalled && !oracle_.format().has_authors_shrinker());
    }

    bool take(const std::string& candidate, bool blind) {
        const auto [seen, is_new] = seen_.try_emplace(hash_of(candidate), Tried::unusable);
        const bool taken = is_new && (best_.hidden || !oracle_.facts().would_give_away(candidate)) &&
                           try_candidate(candidate, blind, seen->second);
        if (taken) {
            simpler_.clear();
        } else {
            simpler_.insert(seen->second);
        }
        return taken;
    }

    bool try_candidate(const std::string& candidate, bool blind, Tried& tried) {
        ++effort_;
        // Blind cuts are mostly invalid. Of other candidates, only those that fail are worth the validator's time.
        if (blind && oracle_.format().validity_of(runner_.write(candidate, &current_.test)) != Validity::valid) {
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
            tried = Tried::passes;
            note_pass(candidate, next);
        }
        // A crash has a line to show, so it is not traded for another failure.
        const bool loses_the_crash = current_.run.finding.verdict == Verdict::runtime_error &&
                                     next.run.finding.verdict != Verdict::runtime_error;
        if (loses_the_crash && failed(next.run)) {
            tried = Tried::fails_otherwise;
        }
        if (!is_surely_wrong(oracle_.facts(), next.run) || loses_the_crash ||
            oracle_.format().validity_of(*test) == Validity::invalid || !fails_again(next, limit) ||
            (plan_.careful && !is_fair(oracle_, next))) {
            return false;
        }
        input_ = candidate;
        current_ = std::move(next);
        if (!limit || !is_out_of_time(current_.run)) {
            best_ = current_;
        }
        if (100 * input_.size() < percent_left_by_a_real_gain * milestone_) {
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
    std::map<Hash, Tried> seen_;
    std::set<Tried> simpler_;  // What came of the candidates since the last that was taken.
    std::vector<Solved> passed_;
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
    if (std::ranges::count(oracle.runner().task().tests, test.hash, &Test::input) > 0) {
        return true;
    }
    if (!oracle.confirms(test)) {
        return false;
    }
    // An author who wrote a validator has had the chance to rule out ties, and whatever else the tests lack.
    if (oracle.format().validity_of(test) == Validity::valid) {
        return true;
    }
    // What shows a program to be too slow is often too much for a solution that counts its steps.
    const Likeness likeness = oracle.likeness_of(test);
    const bool is_like_the_tests =
        likeness == Likeness::unknown ? is_over_a_limit(failure) : likeness == Likeness::like && !oracle.is_tie(test);
    return is_like_the_tests && !oracle.is_disputed(test);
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
