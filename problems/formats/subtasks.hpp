// Tests with points and limits of their own, in subtasks, as most judges list them.
#pragma once

#include <chrono>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "problems/draft.hpp"

namespace gavel::problems {

struct Case {
    std::string name;
    std::filesystem::path input;
    std::optional<std::filesystem::path> answer;
    double points = 0;  // Counts only in a subtask that sums.
    std::optional<std::chrono::milliseconds> time_limit;
    std::optional<ByteSize> memory_limit;
    std::optional<std::vector<std::string>> checker_args;  // Empty: the problem's.
    std::string output_name;                               // As a test's.
};

struct Subtask {
    std::string name;
    Aggregation aggregation = Aggregation::sum;
    double points = 0;               // Of one that does not sum.
    std::vector<std::string> needs;  // Earlier subtasks.
    std::vector<Case> cases;
    bool capped_by_needs = false;  // As a group's.
};

// Adds them as hidden tests and groups. The problem gets the largest of their limits, and lower ones stay with their
// tests.
void add_subtasks(Draft& draft, const std::vector<Subtask>& subtasks);

// Throws Refused once there are too many, which aliases in YAML can list in a few bytes.
void check_case_count(const std::vector<Subtask>& subtasks);

}  // namespace gavel::problems
