// Small changes to a problem that keep its parts in step. An edit makes them, and a later import makes them again.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "judge/model/revision.hpp"

namespace gavel::service {

// The titles of statements follow, unless they were translated.
void set_title(problems::Definition& definition, std::string_view title);
// In place of the one in its language, whose title it takes.
void put_statement(problems::Definition& definition, const problems::Statement& statement);
// In place of the one with its folder and name.
void put_solution(problems::Definition& definition, const problems::Solution& solution);
// For every test, and for those that are added later.
void set_comparison_flags(ProblemState& state, const std::vector<std::string>& flags);

// A test keeps its group, and so its points. One that has none and stops being a sample joins the last.
void set_sample(problems::TestInfo& test, bool sample, const problems::Definition& definition);
void put_samples_first(std::vector<Test>& tests);

}  // namespace gavel::service
