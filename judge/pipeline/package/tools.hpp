// Runs the programs with which a package makes and vets its tests. Each throws BrokenProblem when one of them fails.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "judge/pipeline/workbench.hpp"
#include "problems/grammar/grammar.hpp"

namespace gavel::pipeline {

// The admin's grammar, or else those of the package that can be parsed. `read` gives the bytes of a file.
[[nodiscard]] std::vector<problems::Grammar> written_grammars(const Task& task,
                                                              const std::function<std::string(const Hash&)>& read);

// In its own words, or nothing when it accepts the input.
[[nodiscard]] std::optional<Message> objection_of(Workbench& bench, const Task& task,
                                                  const problems::Validator& validator, const problems::TestInfo& test,
                                                  const std::filesystem::path& input);

// The first objection of a validator or a written grammar, or nothing when all accept the input.
[[nodiscard]] std::optional<Message> validate_input(Workbench& bench, const Task& task, const problems::TestInfo& test,
                                                    const std::filesystem::path& input);

// Runs a solver, generator or other tool that prints its result and exits with 0. `output` gets nothing otherwise.
// `role` is such as "the solver".
void run_tool(Workbench& bench, const Executable& tool, const Message& role, const config::Words& arguments,
              const std::optional<std::filesystem::path>& input, const ChunkSink& output);

}  // namespace gavel::pipeline
