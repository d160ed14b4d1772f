// Changes a problem's title, limits, visibility and statement.
#pragma once

#include <chrono>
#include <filesystem>
#include <map>
#include <optional>
#include <string>

#include "judge/model/problem.hpp"
#include "judge/model/user.hpp"
#include "judge/service/app.hpp"
#include "problems/package.hpp"
#include "support/refusal.hpp"

namespace gavel::service {

// What is empty stays as it is.
struct ProblemEdit {
    std::optional<std::string> title;
    std::optional<std::chrono::milliseconds> time_limit;
    std::optional<ByteSize> memory_limit;
    std::optional<bool> hidden;
    std::optional<std::string> statement;  // Markdown. It replaces the statement in its language, of whatever format.
    std::optional<std::string> language;   // The statement's. The default is that of the problem's first.
    std::map<std::string, std::filesystem::path> pictures;  // By the names that statements use.
};

// Makes all of the changes or none.
[[nodiscard]] OrRefusal<> edit_problem(App& app, const Viewer& admin, const Problem& problem, const ProblemEdit& edit);

// Carries the statements and pictures that an admin gave the problem over to its next version, by way of `folder`.
void keep_edited_statements(App& app, const ProblemId& id, problems::Package& next,
                            const std::filesystem::path& folder);

}  // namespace gavel::service
