#include "judge/contest/term_average.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <bit>
#include <random>

#include "judge/contest/grades.hpp"

namespace gavel::contest {
namespace {

// Of those whose bit in `left_out` is clear.
double weighted_mean(const std::vector<WeightedGrade>& grades, unsigned left_out) {
    double sum = 0;
    double weights = 0;
    for (std::size_t i = 0; i < grades.size(); ++i) {
        if ((left_out >> i & 1U) == 0) {
            sum += grades[i].score * grades[i].weight;
            weights += grades[i].weight;
        }
    }
    return sum / weights;
}

TEST(TermAverage, FollowsWhatATeacherExpects) {
    struct Case {
        std::string_view rule;
        std::vector<WeightedGrade> grades;
        int most_dropped;
        std::optional<double> average;
        std::vector<bool> dropped;
    };
    const std::vector<Case> cases{
        {"no grades, no average", {}, 1, std::nullopt, {}},
        {"nor when none counts", {{80, 0, true}}, 0, std::nullopt, {false}},
        {"weights multiply", {{100, 1, true}, {60, 3, false}}, 0, 70, {false, false}},
        {"the lowest goes", {{80, 1, true}, {20, 1, true}, {90, 1, true}}, 1, 85, {false, true, false}},
        {"the earliest of equals goes", {{0, 1, true}, {0, 1, true}, {90, 1, true}}, 1, 45, {true, false, false}},
        {"what does not count uses no drop", {{0, 0, true}, {20, 1, true}, {90, 1, true}}, 1, 90, {false, true, false}},
        {"one homework stays", {{10, 1, true}, {20, 1, true}, {100, 1, false}}, 5, 60, {true, false, false}},
        {"an exam stays", {{90, 1, true}, {90, 1, true}, {0, 1, false}}, 1, 60, {false, false, false}},
        {"a heavy 50 hurts more than a light 0",
         {{0, 1, true}, {50, 10, true}, {100, 9, true}},
         1,
         90,
         {false, true, false}},
    };
    for (const auto& [rule, grades, most_dropped, average, dropped] : cases) {
        const auto found = term_average(grades, most_dropped);
        EXPECT_EQ(found.value, average) << rule;
        EXPECT_EQ(found.dropped, dropped) << rule;
    }
}

TEST(TermAverage, IsTheBestOfAllAllowedChoices) {
    constexpr std::array weights{0.0, 0.01, 0.5, 1.0, 1.0, 3.0, 40.0, 1000.0};
    std::seed_seq seed{2027};
    std::mt19937 random{seed};
    for (int round = 0; round < 5000; ++round) {
        std::vector<WeightedGrade> grades{{50, 1, random() % 2 == 0}};
        for (auto more = random() % 8; more > 0; --more) {
            const double score = random() % 3 == 0 ? 100 : static_cast<double>(random() % 10001) / 100;
            grades.push_back({score, weights.at(random() % weights.size()), random() % 4 != 0});
        }
        const auto most_dropped = static_cast<int>(random() % 5);
        const auto found = term_average(grades, most_dropped);
        unsigned droppable = 0;
        unsigned chosen = 0;
        for (std::size_t i = 0; i < grades.size(); ++i) {
            droppable |= grades[i].droppable && grades[i].weight > 0 ? 1U << i : 0;
            chosen |= found.dropped.at(i) ? 1U << i : 0;
        }
        const auto is_allowed = [&](unsigned choice) {
            return choice == 0 ||
                   ((choice & ~droppable) == 0 && choice != droppable && std::popcount(choice) <= most_dropped);
        };
        double best = 0;
        for (unsigned choice = 0; choice < 1U << grades.size(); ++choice) {
            best = is_allowed(choice) ? std::max(best, weighted_mean(grades, choice)) : best;
        }
        ASSERT_TRUE(is_allowed(chosen)) << round;
        ASSERT_NEAR(weighted_mean(grades, chosen), best, 1e-6) << round;
        ASSERT_EQ(found.value, rounded_grade(weighted_mean(grades, chosen))) << round;
    }
}

}  // namespace
}  // namespace gavel::contest
