// What judging a program found.
#pragma once

#include <boost/describe/class.hpp>
#include <boost/describe/enum.hpp>

#include <chrono>
#include <map>
#include <string>
#include <vector>

#include "judge/model/verdict.hpp"
#include "problems/definition.hpp"
#include "support/byte_size.hpp"
#include "support/message.hpp"

namespace gavel {

// The kind of a runtime error: coarse enough to show for a hidden test.
BOOST_DEFINE_ENUM_CLASS(Fault, none, segmentation_fault, division_by_zero, uncaught_exception, failed_assertion,
                        failed_allocation, aborted, illegal_instruction, forbidden_call, killed, exit_status)

struct TestResult {
    std::string name;
    bool sample = false;
    Verdict verdict = Verdict::judge_error;
    Fault fault = Fault::none;
    std::chrono::milliseconds time{};
    ByteSize memory;
    double fraction = 0;  // Of the test's points, from 0 to 1.
    // In plain words: the first difference, the checker's message, or the cause of a crash with its exit status.
    // It may quote the test, so for a hidden one it is for admins alone.
    Message detail;
    std::string output;       // The start of what the program printed; kept only for a failed test that is shown.
    std::string errors;       // The end of its standard error, likewise.
    std::string hint;         // The package's, likewise.
    Message for_judges;       // What a checker said that no student may read.
    bool opened = false;      // A hidden test that the package shows to whoever fails it.
    std::string input;        // The start of an opened test's.
    std::string answer;       // Likewise, and of a sample's where it and the output are shown without prompts.
    bool name_shown = false;  // As in TestInfo.
};
BOOST_DESCRIBE_STRUCT(TestResult, (),
                      (name, sample, verdict, fault, time, memory, fraction, detail, output, errors, hint, for_judges,
                       opened, input, answer, name_shown))

struct GroupScore {
    std::string name;
    double score = 0;
    double max_score = 0;
    // Only in an output-only task, where the best of each test counts: the tests' fractions by name, and their rule.
    std::map<std::string, double> tests;
    problems::Aggregation aggregation = problems::Aggregation::all;
};
BOOST_DESCRIBE_STRUCT(GroupScore, (), (name, score, max_score, tests, aggregation))

struct Result {
    Verdict verdict = Verdict::judge_error;  // That of the first failing test.
    double score = 0;                        // The sum over the groups; without groups, 100 or 0.
    std::string language;                    // The one that compiled the source.
    std::chrono::milliseconds time{};        // Of the slowest test.
    ByteSize memory;                         // Of the hungriest test.
    Message compile_log;
    std::vector<TestResult> tests;  // Those that ran, in order.
    std::vector<GroupScore> groups;
    Message error;  // Why it is a judge error, for admins.
};
BOOST_DESCRIBE_STRUCT(Result, (), (verdict, score, language, time, memory, compile_log, tests, groups, error))

// For those who may see hidden tests: where a checker wrote for judges, that becomes the test's detail.
[[nodiscard]] inline Result as_judges_see_it(Result result) {
    for (TestResult& test : result.tests) {
        test.detail = test.for_judges.empty() ? test.detail : test.for_judges;
    }
    return result;
}

// A run on an input that has no answer. `accepted` means that the program ended cleanly.
struct RunResult {
    Verdict verdict = Verdict::judge_error;
    Fault fault = Fault::none;
    Message detail;  // The cause of a crash or of a judge error, in plain words.
    std::string language;
    Message compile_log;
    std::string output;
    std::string errors;
    int exit_code = 0;
    int signal = 0;
    std::chrono::milliseconds time{};
    std::chrono::milliseconds wall_time{};
    ByteSize memory;
    std::optional<std::string> echoed;  // Where the problem has prompts: the output with the input as it was typed.
};

}  // namespace gavel
