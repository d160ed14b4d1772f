// Every verdict in each language, from one program that picks its fault by its input.
#include "tests/pipeline/harness.hpp"
#include "tests/support/paths.hpp"

namespace gavel::pipeline {

class VerdictTable : public PipelineTest, public testing::WithParamInterface<std::string> {};

TEST_P(VerdictTable, Holds) {
    using enum Verdict;
    const config::Language& language = *config::find_language(environment.languages, GetParam());
    if (!language.installed) {
        GTEST_SKIP() << "needs the package " << language.package;
    }
    const auto file = tests::source_directory() / "tests/pipeline/programs" / ("faults" + language.extensions.front());
    const Source source{language.id, read_file(file)};
    task.definition.memory_limit = mib(64);
    task.definition.output_limit = mib(1);
    // "churn" keeps three quarters of the memory, and leaves six times the limit as garbage.
    const std::vector<std::pair<std::string, Verdict>> rows{
        {"fine", accepted},       {"wrong", wrong_answer}, {"churn", accepted},
        {"deep", accepted},       {"hog", memory_limit},   {"flood", output_limit},
        {"index", runtime_error}, {"exit", runtime_error}, {"spin", time_limit}};
    for (const auto& [word, verdict] : rows) {
        add_test(word + "\n", word == "wrong" ? "other" : "done", {.time_limit = word == "spin" ? 200ms : 5s});
    }
    const Result result = judge(source, Coverage::every_test);
    ASSERT_EQ(result.tests.size(), rows.size()) << result.compile_log.english();
    for (auto test = result.tests.begin(); const auto& [word, verdict] : rows) {
        EXPECT_EQ(test->verdict, verdict) << word << ": " << test->detail.english();
        ++test;
    }
    EXPECT_EQ(judge({language.id, "}\n" + source.bytes}).verdict, compile_error);
}

INSTANTIATE_TEST_SUITE_P(, VerdictTable, testing::Values("rust", "go", "kotlin", "csharp", "javascript", "pascal"),
                         [](const auto& row) { return row.param; });

}  // namespace gavel::pipeline
