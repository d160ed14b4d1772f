// What a problem needs whose tests are calls of its solution's functions.
#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <vector>

#include "judge/model/revision.hpp"
#include "judge/service/problems/test_editing.hpp"

namespace gavel::service {

// Makes the task one of calls, with the signatures and the language of its solver. Throws Refused.
void read_interface(App& app, Task& task);

// For a new solver. Until there are tests, one that has functions but no `main` is taken to be for calls.
void follow_solver(App& app, ProblemState& state);

// Whether these tests are calls. Then the first ones make the task one of calls. Throws Refused if it has other tests.
bool adopt_calls(App& app, ProblemState& state, std::span<const NewTest> tests);

// A test for each one in their files, written into `folder`. Throws Refused.
[[nodiscard]] std::vector<NewTest> split_calls(std::span<const NewTest> files, const std::filesystem::path& folder);

// Writes the lines of `input` to `copy` as drivers read them, and returns `copy`. Throws Refused, naming `label`.
std::filesystem::path write_for_driver(const Task& task, const std::filesystem::path& input, std::string_view label,
                                       const std::filesystem::path& copy);

// A mistyped argument makes a solution throw, which would then be asked of every submission.
[[nodiscard]] std::optional<Message> warning_of_throwing(const std::filesystem::path& answer);

}  // namespace gavel::service
