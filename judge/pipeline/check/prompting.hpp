// Runs programs with their input typed, to find where they prompt.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "judge/model/prompts.hpp"
#include "judge/pipeline/workbench.hpp"

namespace gavel::pipeline {

// The output with the sandbox's echo of the input. Empty unless the program ends well, and neither is too long.
[[nodiscard]] std::optional<std::string> echoed_output(Workbench& bench, const Executable& program,
                                                       const std::filesystem::path& input, sandbox::Limits limits);
[[nodiscard]] TypedRun typed_run_in(std::string_view echoed);

// What the reference solution prints for one input.
struct PromptedAnswer {
    std::string whole;
    std::string bare;  // Without its prompts.
    ReadPositions prompts;
};

// The run is made once, and kept in the cache. Empty unless the solution prompts on this input. Throws BrokenProblem
// when it cannot be compiled here.
[[nodiscard]] std::optional<PromptedAnswer> prompted_answer(Workbench& bench, const Task& task,
                                                            const std::filesystem::path& input);

// Runs the reference solution on the task's tests, which should be few and small. Throws as above.
[[nodiscard]] problems::Prompts find_prompts(Workbench& bench, const Task& task);

}  // namespace gavel::pipeline
