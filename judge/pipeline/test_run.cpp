#include "judge/pipeline/test_run.hpp"

#include <future>
#include <list>

#include "judge/model/score.hpp"
#include "judge/model/test_limits.hpp"
#include "judge/pipeline/check/examiner.hpp"

namespace gavel::pipeline {
namespace {

// Quick tests are over before another slot could start.
constexpr std::chrono::milliseconds time_before_sharing{50};

// A traceback ends in its cause, and comes after whatever the program logged.
std::string last_lines(const std::string& errors) {
    constexpr std::size_t most = 4096;
    const auto cut = errors.size() - std::min(most, errors.size());
    return errors.substr(cut == 0 ? 0 : std::min(errors.find('\n', cut), errors.size() - 1) + 1);
}

constexpr ByteSize shown_test_data = kib(16);

// The data of an interactive test is the interactor's secret.
TestResult result_of_test(const problems::TestInfo& test, const TestCase& data, bool interactive,
                          Examination examination) {
    const bool show_output = (test.sample || test.full_feedback) && examination.finding.verdict != Verdict::accepted;
    const bool opened = show_output && !test.sample;
    std::string answer = opened && !interactive ? start_of_file(data.answer, shown_test_data) : "";
    if (show_output && examination.bare_answer) {
        answer = std::move(*examination.bare_answer);
    }
    return {.name = test.name,
            .sample = test.sample,
            .verdict = examination.finding.verdict,
            .fault = examination.finding.fault,
            .time = std::chrono::round<std::chrono::milliseconds>(examination.outcome.cpu_time),
            .memory = examination.outcome.peak_memory,
            .fraction = examination.finding.fraction,
            .detail = std::move(examination.finding.detail),
            .output = show_output ? std::move(examination.output.text) : "",
            .errors = show_output ? last_lines(examination.outcome.errors) : "",
            .hint = show_output ? test.hint : "",
            .for_judges = std::move(examination.finding.for_judges),
            .opened = opened,
            .input = opened && !interactive ? start_of_file(data.input, shown_test_data) : "",
            .answer = std::move(answer),
            .name_shown = test.name_shown};
}

bool is_over_limit(Verdict verdict) {
    return verdict == Verdict::time_limit || verdict == Verdict::memory_limit || verdict == Verdict::output_limit;
}

// Slots take tests in order and may finish them in any. Results count strictly in order, so one that was run ahead
// and turns out not to matter is dropped, whatever it threw.
class TestRun {
public:
    TestRun(const Task& task, const Executable& program, const Options& options, Result& result)
        : task_{task},
          program_{program},
          options_{options},
          result_{result},
          scorecard_{task, options.coverage == Coverage::partial_score ? Scorecard::Ungrouped::equal_shares
                                                                       : Scorecard::Ungrouped::all_or_nothing},
          finished_(task.tests.size()),
          over_limit_{options.earlier.use.over_limit} {}

    void run(Workbench& bench) {
        count_earlier_tests();
        std::list<std::future<void>> guests;
        while (const auto index = take_next()) {
            if (options_.lender && std::chrono::steady_clock::now() - start_ > time_before_sharing &&
                may_use_spares()) {
                invite(guests);
            }
            run_test(bench, *index);
            consider_giving_way();
        }
        guests.clear();  // Waits for them.
        if (failure_) {
            std::rethrow_exception(failure_);
        }
        if (counted_ < finished_.size()) {
            throw GaveWay{{slot_use(), std::move(result_.tests)}};
        }
        result_.score = scorecard_.total();
        result_.groups = scorecard_.groups();
    }

private:
    using Finished = std::variant<std::monostate, TestResult, std::exception_ptr>;

    // They end at the first test that matters and is not among them, as when the coverage has grown since.
    void count_earlier_tests() {
        const std::vector<TestResult>& earlier = options_.earlier.tests;
        for (auto test = earlier.begin(); counted_ < finished_.size(); ++counted_) {
            const problems::TestInfo& info = task_.tests[counted_].info;
            if (matters(counted_)) {
                if (test == earlier.end() || test->name != info.name) {
                    break;
                }
                record(info, *test++);
            }
        }
        next_ = counted_;
    }

    [[nodiscard]] SlotUse slot_use() const {
        const auto time = std::chrono::ceil<std::chrono::milliseconds>(std::chrono::steady_clock::now() - start_);
        return {over_limit_, options_.earlier.use.time + time};
    }

    void consider_giving_way() {
        const std::lock_guard lock{mutex_};
        try {
            giving_way_ = options_.should_give_way && next_ < finished_.size() && slot_use().is_long() &&
                          options_.should_give_way(slot_use());
        } catch (...) {
            failure_ = std::current_exception();
        }
    }

    // In a queue, a program that runs into limits would hold every idle slot for a whole test, again and again.
    bool may_use_spares() {
        const std::lock_guard lock{mutex_};
        return !over_limit_ || !options_.should_give_way;
    }

    void invite(std::list<std::future<void>>& guests) {
        guests.remove_if(
            [](auto& guest) { return guest.wait_for(std::chrono::seconds{}) == std::future_status::ready; });
        while (auto slot = options_.lender->borrow()) {
            const auto first = take_next();
            if (!first) {
                return;
            }
            guests.push_back(std::async(std::launch::async, [this, first, lent = std::move(slot)]() mutable {
                const auto own = std::move(lent);
                for (auto index = first; index;) {
                    run_test(own->workbench(), *index);
                    index = may_use_spares() && !options_.lender->wanted() ? take_next() : std::nullopt;
                }
            }));
        }
    }

    std::optional<std::size_t> take_next() {
        const std::lock_guard lock{mutex_};
        while (next_ < task_.tests.size() && !matters(next_)) {
            ++next_;
        }
        return next_ < task_.tests.size() && !giving_way_ ? std::optional{next_++} : std::nullopt;
    }

    // Once false, it stays so.
    [[nodiscard]] bool matters(std::size_t index) const {
        if (options_.coverage == Coverage::until_failure && result_.verdict != Verdict::accepted) {
            return false;
        }
        return !failure_ && (options_.coverage == Coverage::every_test || scorecard_.matters(task_.tests[index].info));
    }

    void run_test(Workbench& bench, std::size_t index) {
        const Test& test = task_.tests[index];
        Finished finished;
        try {
            const sandbox::InterruptibleSlot guard{bench.slot(), [&] {
                                                       const std::lock_guard lock{mutex_};
                                                       return !matters(index);
                                                   }};
            const DataFile input = bench.data(test.input);
            const DataFile answer = bench.data(test.answer);
            const TestCase test_case{input.path, answer.path, test.info.checker_args, scorecard_.worth(test.info)};
            const bool interactive = is_interactive(task_.definition);
            const auto [time, memory] = limits_of(task_.definition, test.info);
            finished =
                result_of_test(test.info, test_case, interactive,
                               Examiner{bench, task_}.examine(program_, test_case, program_.limits(time, memory)));
        } catch (...) {
            finished = std::current_exception();
        }
        const std::lock_guard lock{mutex_};
        const auto* ended = std::get_if<TestResult>(&finished);
        over_limit_ = over_limit_ || (ended != nullptr && is_over_limit(ended->verdict));
        finished_[index] = std::move(finished);
        try {
            count_in_order();
        } catch (...) {
            failure_ = std::current_exception();
        }
    }

    void count_in_order() {
        for (; counted_ < finished_.size(); ++counted_) {
            Finished& next = finished_[counted_];
            if (!matters(counted_)) {
                continue;
            }
            if (const auto* thrown = std::get_if<std::exception_ptr>(&next)) {
                std::rethrow_exception(*thrown);
            }
            if (std::holds_alternative<std::monostate>(next)) {
                return;
            }
            count(task_.tests[counted_].info, std::get<TestResult>(std::move(next)));
        }
    }

    void record(const problems::TestInfo& info, TestResult test) {
        const TestResult& latest = result_.tests.emplace_back(std::move(test));
        scorecard_.record(info, latest);
        result_.time = std::max(result_.time, latest.time);
        result_.memory = std::max(result_.memory, latest.memory);
        if (result_.verdict == Verdict::accepted) {
            result_.verdict = latest.verdict;
        }
    }

    void count(const problems::TestInfo& info, TestResult test) {
        if (test.verdict != Verdict::accepted && !program_.is_whole()) {
            throw CacheDeleted{};
        }
        record(info, std::move(test));
        const TestResult& latest = result_.tests.back();
        if (options_.on_test) {
            options_.on_test(latest);
        }
        if (latest.verdict == Verdict::judge_error) {
            throw BrokenProblem{say("on test {0}, {1}", latest.name, latest.detail)};
        }
    }

    const Task& task_;
    const Executable& program_;
    const Options& options_;
    const std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();

    std::mutex mutex_;  // Guards the rest.
    Result& result_;
    Scorecard scorecard_;
    std::vector<Finished> finished_;
    std::size_t next_ = 0;
    std::size_t counted_ = 0;
    bool over_limit_;
    bool giving_way_ = false;  // Then the tests under way are the last.
    std::exception_ptr failure_;
};

}  // namespace

void run_tests(Workbench& bench, const Task& task, const Executable& program, const Options& options, Result& result) {
    if (task.tests.empty()) {
        throw BrokenProblem{say("the problem has no tests")};
    }
    TestRun{task, program, options, result}.run(bench);
}

}  // namespace gavel::pipeline
