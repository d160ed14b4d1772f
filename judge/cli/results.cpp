#include "judge/cli/results.hpp"

#include "judge/cli/output.hpp"

namespace gavel::cli {

void print_result(const Result& result) {
    if (!result.compile_log.empty()) {
        print_note(result.compile_log);
    }
    if (!result.tests.empty()) {
        std::vector<std::vector<std::string>> rows{{"TEST", "VERDICT", "TIME", "MEMORY", ""}};
        for (const TestResult& test : result.tests) {
            rows.push_back({test.name, std::string{code_of(test.verdict)}, fmt::format("{} ms", test.time.count()),
                            fmt::format("{} KiB", test.memory.in_kib()), test.detail});
        }
        print_table(rows);
    }
    for (const GroupScore& group : result.groups) {
        fmt::print("Group {}: {:g} of {:g}\n", group.name, group.score, group.max_score);
    }
    if (!result.error.empty()) {
        print_note("Judge error: " + result.error);
    }
    fmt::print("{} (score {:g}, {}, {} ms, {} KiB)\n", code_of(result.verdict), result.score, result.language,
               result.time.count(), result.memory.in_kib());
}

Exit exit_for(Verdict verdict) {
    return verdict == Verdict::accepted      ? Exit::success
           : verdict == Verdict::judge_error ? Exit::refused
                                             : Exit::failed;
}

}  // namespace gavel::cli
