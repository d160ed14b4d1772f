// Converts LaTeX statements to Markdown with pandoc, and their PDF figures with pdftocairo, both in the sandbox.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "judge/pipeline/workbench.hpp"

namespace gavel::pipeline {

// By the paths that a statement uses for them.
using StatementFiles = std::map<std::string, std::filesystem::path>;

struct ConvertedStatement {
    std::optional<std::filesystem::path> markdown;  // Empty when it could not be converted.
    StatementFiles figures;                         // Pictures that were made for it.
    std::vector<std::string> notes;                 // What was lost, or what to install; a sentence each.
};

// The results are written below `folder`, which must not exist yet. `name` is how the notes call the statement.
[[nodiscard]] ConvertedStatement convert_latex(Workbench& bench, const std::string& name,
                                               const std::filesystem::path& source, const StatementFiles& files,
                                               const std::filesystem::path& folder);

}  // namespace gavel::pipeline
