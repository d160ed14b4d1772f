// Takes a program from source to result: on a task's tests, or on one input that has no answer.
#pragma once

#include "judge/pipeline/pipeline.hpp"
#include "judge/pipeline/workbench.hpp"

namespace gavel::pipeline {

// Compiles an attempt at the task: in a language that the task allows, and with the files that it includes.
[[nodiscard]] Build compile_solution(Workbench& bench, const Task& task, Sources sources, BuildOptions options = {});

[[nodiscard]] Result judge_sources(Workbench& bench, const Task& task, const Sources& sources, const Options& options);

[[nodiscard]] RunResult run_sources(Workbench& bench, const Task& task, const Sources& sources,
                                    const std::filesystem::path& input);

}  // namespace gavel::pipeline
