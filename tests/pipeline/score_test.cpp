#include "judge/model/score.hpp"

#include <gtest/gtest.h>

namespace gavel {

TEST(Scorecard, ScoresGroupsAndSkipsWhatCannotMatter) {
    using enum problems::Aggregation;
    struct Case {
        std::string_view rule;
        std::vector<problems::Group> groups;
        std::vector<std::pair<std::string, double>> tests;  // A group and a fraction; 0 is a failure.
        double score;
        int runs;
    };
    const std::vector<Case> cases{
        {"all or nothing", {{"a", 30, all}, {"b", 70, all}}, {{"a", 0}, {"a", 1}, {"b", 1}}, 70, 2},
        {"a sum goes on after a failure", {{"a", 30, sum}}, {{"a", 0}, {"a", 1}, {"a", 0.5}}, 15, 3},
        {"the worst fraction", {{"a", 40, min}}, {{"a", 0.5}, {"a", 0.25}, {"a", 1}}, 10, 3},
        {"a minimum of zero is final", {{"a", 40, min}}, {{"a", 0}, {"a", 1}}, 0, 1},
        {"a product", {{"a", 40, product}}, {{"a", 0.5}, {"a", 0.5}, {"a", 1}}, 10, 3},
        {"a need that caps", {{"a", 20, min}, {"b", 80, min, {"a"}, true}}, {{"a", 0.5}, {"b", 1}}, 50, 2},
        {"points for passing another group", {{"a", 80, sum}, {"b", 20, all, {"a"}}}, {{"a", 1}}, 100, 1},
        {"a failed need", {{"a", 30, all}, {"b", 70, all, {"a"}}}, {{"a", 0}, {"b", 1}}, 0, 1},
        {"a met need", {{"a", 30, all}, {"b", 70, all, {"a"}}}, {{"a", 1}, {"b", 1}}, 100, 2},
        {"a need of a need",
         {{"a", 1, all}, {"b", 2, all, {"a"}}, {"c", 4, all, {"b"}}},
         {{"a", 0}, {"b", 1}, {"c", 1}},
         0,
         1},
        {"a need that fails later", {{"a", 30, all}, {"b", 70, all, {"a"}}}, {{"b", 1}, {"a", 0}}, 0, 2},
        {"samples count only where needed",
         {{"a", 30, all}, {"b", 70, all, {"sample"}}},
         {{"sample", 0}, {"a", 1}, {"b", 1}},
         30,
         2},
        {"a test in no group earns nothing", {{"a", 30, all}}, {{"a", 1}, {"", 1}}, 30, 2},
        {"sums are rounded", {{"a", 0.1, all}, {"b", 0.2, all}}, {{"a", 1}, {"b", 1}}, 0.3, 2},
    };
    for (const auto& [rule, groups, tests, score, runs] : cases) {
        Task task{.definition = {.groups = groups}};
        for (const auto& [group, fraction] : tests) {
            task.tests.push_back({{.sample = group == "sample", .group = group == "sample" ? "" : group}});
        }
        Scorecard card{task, Scorecard::Ungrouped::all_or_nothing};
        int count = 0;
        for (std::size_t i = 0; i < tests.size(); ++i) {
            if (const double fraction = tests[i].second; card.matters(task.tests[i].info)) {
                const Verdict verdict = fraction > 0 ? Verdict::accepted : Verdict::wrong_answer;
                card.record(task.tests[i].info, {.verdict = verdict, .fraction = fraction});
                ++count;
            }
        }
        EXPECT_EQ(card.total(), score) << rule;
        EXPECT_EQ(count, runs) << rule;
        EXPECT_EQ(card.groups().size(), groups.size()) << rule;
    }
}

}  // namespace gavel
