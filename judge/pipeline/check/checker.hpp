// A problem's own checker or interactor: how each convention is called.
#pragma once

#include <chrono>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "judge/pipeline/faults.hpp"
#include "judge/pipeline/workbench.hpp"

namespace gavel::pipeline {

// One test, wherever its files lie.
struct TestCase {
    std::filesystem::path input;
    std::filesystem::path answer;
    std::vector<std::string> checker_args;
    double worth = 1;                        // The points against which a checker's score counts.
    std::filesystem::path earlier_feedback;  // The feedback folder of the pass before. Empty in the first.
};

// What some judges tell a checker about the program whose output it reads.
struct Submitted {
    std::filesystem::path source;  // Empty when it is not at hand.
    std::string language;
    std::chrono::microseconds time{};
    ByteSize memory;
};

// Such as "the interactor".
[[nodiscard]] Message role_of(const problems::Checker& checker);

class Checker {
public:
    // Compiles it, or throws BrokenProblem.
    Checker(Workbench& bench, const Task& task, const problems::Checker& definition);

    [[nodiscard]] bool is_interactive() const { return definition_.interactive; }
    // A checker that fails gives judge_error.
    [[nodiscard]] Finding check(const TestCase& test, const std::filesystem::path& output,
                                const Submitted& submitted = {}) const;

    // The same, leaving the checker's files in `feedback`, an empty folder on the host.
    [[nodiscard]] Finding check_into(const std::filesystem::path& feedback, const TestCase& test,
                                     const std::filesystem::path& output, const Submitted& submitted) const;

    // The two halves of check(), for a caller that joins the pipes itself.
    // What a testlib interactor wrote for a second checker arrives there as `interactor_output`.
    [[nodiscard]] sandbox::Request request(const TestCase& test, const std::filesystem::path& feedback,
                                           const Submitted& submitted = {}) const;
    [[nodiscard]] Finding read_finding(const TestCase& test, const sandbox::Outcome& outcome,
                                       const std::filesystem::path& feedback, std::string_view printed = "") const;
    static constexpr const char* interactor_output = "interactor.out";
    static constexpr const char* next_input = "nextpass.in";  // By which a checker asks for another pass.

private:
    Workbench& bench_;
    problems::Checker definition_;
    Message role_;
    Executable executable_;
};

}  // namespace gavel::pipeline
