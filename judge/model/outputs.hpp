// Output-only tasks: which files they ask for, and which of those that were sent is which.
#pragma once

#include <string>
#include <vector>

#include "config/languages.hpp"
#include "judge/model/task.hpp"

namespace gavel {

struct WantedOutput {
    const Test* test = nullptr;
    std::string name;
    std::string input_name;  // Under which its input is downloaded.
};

// In judging order. A sample's answer is public, so it is asked for only where there is no other test.
[[nodiscard]] std::vector<WantedOutput> wanted_outputs(const Task& task);

// The outputs among the files, under the task's names for them. A task with one test takes one file of any name.
// Throws Refused when there is none, or when an output is missing and a file may be that one under a wrong name.
[[nodiscard]] Source outputs_among(const SourceFiles& files, const Task& task,
                                   const std::vector<config::Language>& languages);

}  // namespace gavel
