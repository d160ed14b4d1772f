// Turns a file that a coach supplies into a valid input with a trusted answer.
#pragma once

#include <filesystem>

#include "judge/service/problems/test_editing.hpp"

namespace gavel::service {

struct PreparedTest {
    std::filesystem::path input;
    std::optional<std::filesystem::path> answer;
    bool cleaned = false;
    std::optional<Message> doubt;        // Why a test that may wait has to.
    std::optional<Message> broken_rule;  // Among confirmed ones, which may have held only by chance.
    bool dropped = false;
};

// The files that it makes are named `stem` with an extension. Throws Refused.
[[nodiscard]] PreparedTest prepare_test(App& app, const Task& task, const problems::TestInfo& info, const NewTest& test,
                                        const std::filesystem::path& stem);

// The reference solver's answer to the input, which is validated and cleaned as a new test would be.
void solve_input(App& app, const Problem& problem, const std::filesystem::path& input, const ChunkSink& answer);

}  // namespace gavel::service
