// Runs one program on a task's tests, in its own slot and in any that are idle.
#pragma once

#include "judge/pipeline/pipeline.hpp"
#include "judge/pipeline/workbench.hpp"

namespace gavel::pipeline {

// Fills in the result exactly as running the tests one after another would. Throws BrokenProblem and GaveWay.
void run_tests(Workbench& bench, const Task& task, const Executable& program, const Options& options, Result& result);

}  // namespace gavel::pipeline
