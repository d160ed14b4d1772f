#include "judge/cli/commands/verify_command.hpp"

#include <boost/json/array.hpp>
#include <boost/json/object.hpp>

#include <algorithm>
#include <map>

#include "judge/cli/arguments.hpp"
#include "judge/cli/output.hpp"
#include "judge/cli/sentences.hpp"
#include "judge/service/problems/packages/verifying.hpp"

namespace gavel::cli {
namespace {

boost::json::array remarks_json(const std::vector<service::Remark>& remarks, const char* subject) {
    boost::json::array items;
    for (const auto& remark : remarks) {
        items.push_back(boost::json::object{{subject, remark.subject}, {"reason", remark.text.english()}});
    }
    return items;
}

boost::json::object verification_json(const service::Verification& verification, const Problem& problem) {
    boost::json::array solutions;
    for (const auto& [file, expected, ok, result] : verification.solutions) {
        boost::json::array tests;
        for (const TestResult& test : result.tests) {
            tests.push_back(boost::json::object{
                {"name", test.name}, {"verdict", code_of(test.verdict)}, {"time_ms", test.time.count()}});
        }
        solutions.push_back(boost::json::object{{"file", file},
                                                {"expected", expected.empty() ? nullptr : boost::json::value(expected)},
                                                {"verdict", code_of(result.verdict)},
                                                {"ok", ok},
                                                {"score", result.score},
                                                {"time_ms", result.time.count()},
                                                {"tests", tests}});
    }
    const auto derived = verification.derived_time_limit;
    return {{"ok", verification.ok()},
            {"submissions", solutions},
            {"skipped", remarks_json(verification.skipped, "file")},
            {"invalid_inputs", remarks_json(verification.invalid_inputs, "test")},
            {"errors", sentences_json(verification.errors)},
            {"warnings", sentences_json(verification.warnings)},
            {"time_limit_ms", problem.time_limit.count()},
            {"derived_time_limit_ms", derived ? boost::json::value(derived->count()) : nullptr}};
}

// One mark for each test, in tens.
std::string test_marks(const std::vector<std::string>& tests, const Result& result) {
    std::map<std::string_view, Verdict> verdicts;
    for (const TestResult& test : result.tests) {
        verdicts[test.name] = test.verdict;
    }
    std::string marks;
    for (std::size_t i = 0; i < tests.size(); ++i) {
        const auto found = verdicts.find(tests[i]);
        marks += i > 0 && i % 10 == 0 ? " " : "";
        marks += found == verdicts.end() ? '-' : found->second == Verdict::accepted ? '.' : code_of(found->second)[0];
    }
    return marks;
}

std::string why_unexpected(const service::VerifiedSolution& solution) {
    const Result& result = solution.result;
    std::string text = fmt::format("{} got {}", solution.file, code_of(result.verdict));
    if (!solution.expected.empty()) {
        text += solution.expected == "partial" ? fmt::format(" with {:g} points, not a partial score", result.score)
                                               : ", not " + solution.expected;
    }
    const auto failed =
        std::ranges::find_if(result.tests, [](const auto& test) { return test.verdict != Verdict::accepted; });
    if (result.verdict == Verdict::judge_error) {
        return text + ": " + result.error.english();
    }
    if (result.verdict == Verdict::compile_error) {
        return text + ":\n" + result.compile_log.english();
    }
    return failed == result.tests.end() ? text + "."
                                        : fmt::format("{}, on {}: {}", text, failed->name, failed->detail.english());
}

void print_solution_table(const service::Verification& verification) {
    std::vector<std::vector<std::string>> rows{{"", "SOLUTION", "EXPECTED", "GOT", "SCORE", "TIME", "TESTS"}};
    for (const auto& [file, expected, ok, result] : verification.solutions) {
        rows.push_back({ok ? "ok" : "FAIL", file, expected.empty() ? "any" : expected,
                        std::string{code_of(result.verdict)}, fmt::format("{:g}", result.score),
                        fmt::format("{} ms", result.time.count()), test_marks(verification.tests, result)});
    }
    print_table(rows);
    fmt::print("Tests are in the order of 'test list': . passed, - not run, else the verdict's first letter.\n\n");
}

void print_verification(const service::Verification& verification, const Problem& problem) {
    if (!verification.solutions.empty()) {
        print_solution_table(verification);
    }
    for (const auto& [file, reason] : verification.skipped) {
        print_sentence("Skipped ", fmt::format("{}: {}.", file, reason.english()));
    }
    for (const Message& warning : verification.warnings) {
        print_sentence("Warning: ", warning.english());
    }
    for (const Message& error : verification.errors) {
        print_sentence("Error: ", error.english());
    }
    for (const auto& [test, reason] : verification.invalid_inputs) {
        print_sentence("Error: ", fmt::format("the input of {} is not valid: {}", test, reason.english()));
    }
    for (const auto& solution : verification.solutions) {
        if (!solution.ok) {
            print_sentence("Error: ", why_unexpected(solution));
        }
    }
    if (const auto derived = verification.derived_time_limit) {
        fmt::print("The time limit is {} ms; the accepted solutions ask for {} ms.\n", problem.time_limit.count(),
                   derived->count());
    }
    fmt::print("{} {}: {}, {}.\n", problem.id, verification.ok() ? "is sound" : "has errors",
               counted(std::ssize(verification.tests), "test"),
               counted(std::ssize(verification.solutions), "solution"));
}

}  // namespace

Exit problem_verify(Invocation& call) {
    const Problem problem = problem_argument(call);
    const auto verification = service::verify_problem(call.app(), problem, print_progress);
    call.json() ? print_json(verification_json(verification, problem)) : print_verification(verification, problem);
    return verification.ok() ? Exit::success : Exit::failed;
}

}  // namespace gavel::cli
