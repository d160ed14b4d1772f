// Turns the results of tests into points, and tells which tests can still change them.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "judge/model/result.hpp"
#include "judge/model/task.hpp"

namespace gavel {

inline constexpr double full_score = 100;  // Of a task without groups.

class Scorecard {
public:
    // What a task without groups is worth. `equal_shares` is for grades, so with or without groups it keeps full marks
    // from a program that fails a test of no worth, such as a sample: that costs one test's share.
    enum class Ungrouped { all_or_nothing, equal_shares };

    Scorecard(const Task& task, Ungrouped ungrouped);

    // The most points that a checker can give for the test; 1 in a task without groups.
    [[nodiscard]] double worth(const problems::TestInfo& test) const;
    // False once no result of the test could change the score or the verdict.
    [[nodiscard]] bool matters(const problems::TestInfo& test) const;
    void record(const problems::TestInfo& test, const TestResult& result);

    // A test that was not recorded earns nothing.
    [[nodiscard]] double total() const;
    [[nodiscard]] std::vector<GroupScore> groups() const;

private:
    struct Tally {
        problems::Group group;
        int tests = 0;
        int recorded = 0;
        int passed = 0;
        double sum = 0;
        double worst = 1;
        double product = 1;
    };

    [[nodiscard]] std::size_t index_of(const problems::TestInfo& test) const;
    [[nodiscard]] double ceiling_of(std::size_t index) const;
    [[nodiscard]] double score_of(std::size_t index) const;
    [[nodiscard]] double share_kept() const;

    std::size_t named_groups_;
    bool graded_;
    bool samples_apart_;
    std::vector<Tally> tallies_;  // The samples, the task's groups, then the tests that are in none.
    std::map<std::string, std::size_t> indices_;
};

}  // namespace gavel
