// Compiles, runs and checks programs in one judging slot. It knows no database, so a remote worker runs it unchanged.
#pragma once

#include <chrono>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "config/languages.hpp"
#include "judge/model/progress.hpp"
#include "judge/model/result.hpp"
#include "judge/model/task.hpp"
#include "judge/pipeline/environment.hpp"
#include "sandbox/diagnosis.hpp"
#include "support/files.hpp"

namespace gavel::pipeline {

class HeaderQueue;
class Pipeline;
class Workbench;

// When to stop running tests.
BOOST_DEFINE_ENUM_CLASS(Coverage,
                        until_decided,  // When no further test can change the verdict or the score.
                        partial_score,  // As above, but without groups each hidden test is a group of equal worth.
                        every_test,
                        until_failure)  // At the first failure, whatever the other groups would earn.

// Whether to try the languages whose compilers take seconds too.
enum class Probes { quick, all };

// Lends slots that nothing else wants.
struct SpareSlots {
    std::function<std::shared_ptr<Pipeline>()> borrow;  // Null when none is free.
    std::function<bool()> wanted;                       // Then a borrowed slot goes back after its present test.
};

struct Options {
    Coverage coverage = Coverage::until_decided;
    // In order and one at a time, but on any thread. An exception from it ends the judging and is passed on.
    std::function<void(const TestResult&)> on_test;
    std::optional<SpareSlots> lender;
    // From a judging of the same program and task that gave way. Its tests are neither run nor reported again.
    JudgingProgress earlier;
    // Asked between the tests of a long judging, on the calling thread. True ends the judging with GaveWay.
    std::function<bool(const SlotUse&)> should_give_way;
};

// Thrown in place of a result. Not a std::exception, so that no handler takes it for a fault.
struct GaveWay {
    JudgingProgress progress;
};

// Not thread-safe. Every method throws when the judge's own machinery fails (the sandbox, the disk, a fetch), which
// may be worth another try. A fault of the problem, such as a checker that crashes, is a judge_error result instead.
class Pipeline {
public:
    // The slots of one pool share a queue of headers. Without one it has its own.
    Pipeline(Environment environment, Fetch fetch, std::shared_ptr<HeaderQueue> header_queue = {});
    // Builds the headers that are still queued, or short-lived commands would never get any. So report a result first.
    ~Pipeline();

    [[nodiscard]] Result judge(const Task& task, const Source& source, const Options& options = {});
    // For one of the task's own solutions. That of an output-only task may be a program or its outputs.
    [[nodiscard]] Result judge(const Task& task, const problems::Program& program, const Options& options = {});

    // As in judging, with the task's limits, files and grader, but the output is only kept.
    [[nodiscard]] RunResult run(const Task& task, const Source& source, const std::filesystem::path& input);

    // These run the task's own programs. Each returns what went wrong, in words, or nothing on success.
    using Complaint = std::optional<Message>;
    [[nodiscard]] Complaint validate(const Task& task, const problems::TestInfo& test,
                                     const std::filesystem::path& input);
    [[nodiscard]] Complaint solve(const Task& task, const std::filesystem::path& input, const ChunkSink& answer);
    [[nodiscard]] Complaint generate(const Task& task, std::uint64_t seed, std::string_view mode,
                                     const ChunkSink& input);
    // Holds `output` against `answer` with the task's checker or comparison.
    [[nodiscard]] Complaint check(const Task& task, const problems::TestInfo& test, const std::filesystem::path& input,
                                  const std::filesystem::path& answer, const std::filesystem::path& output);

    // Tries the sandbox, then compiles and runs a small program in each installed language.
    [[nodiscard]] std::vector<sandbox::Check> diagnose(Probes probes = Probes::quick);
    // These build precompiled headers that the cache lacks: all that the languages list, the most useful of those
    // alone, and those that sources have asked for.
    void warm_up();
    void build_first_header();
    void build_wanted_headers();

    // The parts behind these methods, for other work in the same slot.
    [[nodiscard]] Workbench& workbench() { return *bench_; }

private:
    void note_language(const Source& source);

    std::shared_ptr<HeaderQueue> header_queue_;
    std::unique_ptr<Workbench> bench_;
};

}  // namespace gavel::pipeline
