// Compiles and runs programs for one task, in slots that are borrowed for a single step and given up when wanted.
#pragma once

#include <atomic>
#include <chrono>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <stop_token>
#include <string>
#include <vector>

#include "judge/pipeline/check/examiner.hpp"
#include "judge/pipeline/pipeline.hpp"

namespace gavel::explain {

using pipeline::Build, pipeline::Examination, pipeline::Executable, pipeline::Recorded, pipeline::sanitize_profile,
    pipeline::Sources, pipeline::Workbench;

struct SlotLender {
    std::function<std::shared_ptr<pipeline::Pipeline>()> borrow;
    std::function<bool()> wanted;  // Whether more urgent work waits for a slot.
    std::stop_token stop;
    bool alone = false;  // This process judges nothing meanwhile, so work need not be interruptible.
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
struct TestFiles : pipeline::TestCase {
    problems::TestInfo info;
    Hash hash;  // Of the input.
    std::shared_ptr<void> owner;

    [[nodiscard]] ByteSize input_size() const { return {std::filesystem::file_size(input)}; }
};

// A program, and which of the mutants inside it to run; 0 is the program as written.
struct Variant {
    std::shared_ptr<const Executable> program;
    std::size_t number = 0;
    bool sanitized = false;
    bool dumps_threads = false;  // It is asked to after a second, and then ended.
    std::vector<std::string> environment;
    std::string sanitizer_options;  // Each with a colon before it.
};

// Empty when the program did not compile.
[[nodiscard]] inline std::optional<Variant> variant_of(Build build, bool sanitized = false) {
    if (!build.executable) {
        return std::nullopt;
    }
    return Variant{.program = std::make_shared<const Executable>(std::move(*build.executable)), .sanitized = sanitized};
}

struct VariantRun {
    Verdict verdict = Verdict::judge_error;
    std::chrono::milliseconds time{};
    std::string errors;  // Kept in full only under sanitizers.
    // Of a recorded program: the start of what it printed, and what its recorder wrote.
    std::string output;
    std::string recording;

    [[nodiscard]] bool fails() const { return verdict != Verdict::accepted && verdict != Verdict::judge_error; }
};

// Thread-safe. A step throws BrokenProblem when one of the package's programs does not compile.
class TaskRunner {
public:
    using Duration = std::chrono::steady_clock::duration;
    // `working` leaves out the time spent waiting for a slot, so it suits one thread only.
    enum class Clock { wall, working };

    TaskRunner(SlotLender lender, const Task& task, Clock clock);

    [[nodiscard]] const Task& task() const { return task_; }
    [[nodiscard]] Duration elapsed() const;
    // Steps may run until elapsed() reaches this.
    void allow_until(Duration limit) { limit_ = limit; }

    // Calls `step` with a slot, and again whenever that slot had to be given up.
    void use(const std::function<void(Workbench&)>& step);

    [[nodiscard]] Sources sources_of(const problems::Program& program);
    [[nodiscard]] Build compile(const Sources& sources, const std::string& profile = "judge",
                                Recorded recorded = Recorded::nothing);
    [[nodiscard]] Build compile(const Source& source, const std::string& profile = "judge",
                                Recorded recorded = Recorded::nothing);
    // Under the task's limits, or with less time.
    [[nodiscard]] Examination examine(const Executable& program, const TestFiles& test,
                                      std::optional<std::chrono::milliseconds> time = {});
    // The next three run under the task's time limit, unless another is given. Sanitizers get more memory.
    [[nodiscard]] VariantRun try_out(const Variant& variant, const TestFiles& test,
                                     std::optional<std::chrono::milliseconds> time = {});
    // Its output is not checked, so the test needs no answer.
    [[nodiscard]] VariantRun run_only(const Variant& variant, const TestFiles& test,
                                      std::optional<std::chrono::milliseconds> time = {});
    // Empty unless it ends well. The test needs no answer.
    [[nodiscard]] std::optional<std::string> output_of(const Variant& variant, const TestFiles& test,
                                                       std::optional<std::chrono::milliseconds> time = {});
    // Tests that are calls do in any language, since several make one longer test.
    [[nodiscard]] bool runs_batches(const Executable& program) const {
        return task_.definition.calls || program.runs_batches();
    }
    // Like output_of(), for a program that runs batches, on as many of the first inputs as fit in the limits of one
    // run.
    [[nodiscard]] std::vector<std::optional<std::string>> outputs_in_one_start(const Executable& program,
                                                                               std::span<const std::string> inputs);
    // False also when the validator does not compile.
    [[nodiscard]] bool accepts(const problems::Validator& validator, const TestFiles& test);
    // What one of the package's tools printed, unless it failed or printed too much.
    [[nodiscard]] std::optional<std::string> ask(const problems::Program& tool, const config::Words& arguments,
                                                 const std::optional<std::filesystem::path>& input);

    // A multi-pass task counts too.
    [[nodiscard]] bool is_interactive() const;

    [[nodiscard]] TestFiles load(const Test& test);
    // Its answer loses the solution's prompts, as does an output that is held against it. load() does this too.
    [[nodiscard]] TestFiles without_prompts(TestFiles test);
    // Without an answer so far. It is held to the rules of `like`, or else to those of the task's last test.
    [[nodiscard]] TestFiles write(std::string_view input, const TestFiles* like = nullptr);

private:
    // Runs the variant, and calls `then` with its output if it ends well.
    VariantRun run(const Variant& variant, const TestFiles& test, std::optional<std::chrono::milliseconds> time,
                   const std::function<Verdict(Workbench&, const std::filesystem::path&)>& then);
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

}  // namespace gavel::explain
