// Problems and their tests.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "judge/model/problem.hpp"
#include "judge/model/task.hpp"
#include "judge/store/database.hpp"

namespace gavel::store {

[[nodiscard]] std::vector<Problem> all_problems(Database& db);
[[nodiscard]] std::optional<Problem> find_problem(Database& db, std::string_view id);
// The problem must exist.
[[nodiscard]] Task load_task(Database& db, const ProblemId& id);
// The version of a bundled problem; empty for any other.
[[nodiscard]] std::optional<std::string> bundle_of(Database& db, const ProblemId& id);

// Creates the problem, or replaces all of it but its submissions, its visibility and the tests that were added to it.
// A test of the package gives way to an added one of the same name.
void save_problem(Database& db, const ProblemId& id, const Task& task, const std::optional<std::string>& bundle,
                  Time now);
// Changes the definition and the files, and leaves the tests alone.
void update_definition(Database& db, const ProblemId& id, const Task& task);
void set_hidden(Database& db, const ProblemId& id, bool hidden);

void add_test(Database& db, const ProblemId& id, const Test& test, Time now);
void delete_test(Database& db, const ProblemId& id, std::string_view name, Time now);

}  // namespace gavel::store
