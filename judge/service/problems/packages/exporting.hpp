// Writes a stored problem out as a package.
#pragma once

#include <filesystem>
#include <vector>

#include "judge/model/problem.hpp"
#include "judge/service/app.hpp"
#include "support/refusal.hpp"

namespace gavel::service {

// An ICPC 2025-09 package with all of the problem's present tests: a zip when `destination` ends in .zip, else a
// folder. It must not exist yet. Returns what other judges will score otherwise.
std::vector<Message> export_problem(App& app, const Problem& problem, const std::filesystem::path& destination);

// Saves stored content in `folder`, under its hash, and returns the path.
[[nodiscard]] std::filesystem::path content_as_file(App& app, const Hash& hash, const std::filesystem::path& folder);

}  // namespace gavel::service
