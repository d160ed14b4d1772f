// Experiments on one task, in slots that are borrowed for a single step and given up as soon as they are wanted.
#pragma once

#include <atomic>
#include <chrono>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <stop_token>
#include <string>

#include "judge/pipeline/examiner.hpp"
#include "judge/pipeline/pipeline.hpp"

namespace gavel::pipeline {

struct SlotLender {
    std::function<std::shared_ptr<Pipeline>()> borrow;
    std::function<bool()> wanted;  // Whether more urgent work waits for a slot.
    std::stop_token stop;
};

// Thrown by any step once the allowance is used up, or the lender's stop is requested.
struct OutOfTime {};

// For work whose results so far are of use. Returns whether it finished.
inline bool until_out_of_time(const std::function<void()>& work) {
    try {
        work();
        return true;
    } catch (const OutOfTime&) {
        return false;
    }
}

// An input with its answer. The files last as long as any copy of this.
struct Specimen {
    TestCase test;
    problems::TestInfo info;
    std::shared_ptr<void> files;
};

// Thread-safe. A step throws BrokenProblem when one of the package's programs does not compile.
class Lab {
public:
    using Duration = std::chrono::steady_clock::duration;
    // `working` leaves out the time spent waiting for a slot, so it suits one thread only.
    enum class Clock { wall, working };

    Lab(SlotLender lender, const Task& task, Clock clock);

    [[nodiscard]] const Task& task() const { return task_; }
    [[nodiscard]] Duration elapsed() const;
    // Steps may run until elapsed() reaches this.
    void allow_until(Duration limit) { limit_ = limit; }

    // Calls `step` with a slot, and again whenever that slot had to be given up.
    void use(const std::function<void(Workbench&)>& step);

    [[nodiscard]] Build compile(const Sources& sources, const std::string& profile = "judge");
    [[nodiscard]] Build compile(const Source& source, const std::string& profile = "judge");
    // Under the task's limits, or with less time.
    [[nodiscard]] Examination examine(const Executable& program, const Specimen& specimen,
                                      std::optional<std::chrono::milliseconds> time = {});
    // What one of the package's tools printed, unless it failed or printed too much.
    [[nodiscard]] std::optional<std::string> ask(const problems::Program& tool, const config::Words& arguments,
                                                 const std::optional<std::filesystem::path>& input);

    [[nodiscard]] bool is_interactive() const;
    [[nodiscard]] bool can_solve() const { return task_.definition.solver && !is_interactive(); }
    [[nodiscard]] bool can_generate() const { return task_.definition.generator && can_solve(); }

    [[nodiscard]] Specimen load(const Test& test);
    // Without an answer so far. It is held to the rules of `like`, or else to those of the task's last test.
    [[nodiscard]] Specimen write(std::string_view input, const Specimen* like = nullptr);
    [[nodiscard]] bool is_valid(const Specimen& specimen);
    // Gives it the solver's answer; false when the solver fails.
    [[nodiscard]] bool solve(const Specimen& specimen);
    // Valid and solved, or nothing.
    [[nodiscard]] std::optional<Specimen> generate(std::uint64_t seed, std::string_view mode);
    // The same, through the cache.
    [[nodiscard]] std::optional<Specimen> generate_once(std::uint64_t seed, std::string_view mode);

private:
    [[nodiscard]] std::shared_ptr<const Executable> compiled(const problems::Program& tool);
    [[nodiscard]] problems::TestInfo default_info() const;

    SlotLender lender_;
    const Task& task_;
    Clock clock_;
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
    std::atomic<Duration> paused_{};
    std::atomic<Duration> limit_{Duration::max()};
    std::mutex mutex_;
    std::map<const problems::Program*, std::shared_ptr<const Executable>> tools_;
};

[[nodiscard]] inline bool passed(const Examination& run) {
    return run.finding.verdict == Verdict::accepted;
}

// By the program's own fault, and not the checker's.
[[nodiscard]] inline bool failed(const Examination& run) {
    return !passed(run) && run.finding.verdict != Verdict::judge_error;
}

// The generator's mode for the input with this number: mostly small ones at first, then each in turn.
[[nodiscard]] std::string_view mode_of_round(std::size_t round);

}  // namespace gavel::pipeline
