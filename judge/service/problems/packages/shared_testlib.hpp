// The installation's copy of testlib.h, for checkers that include it and come without it.
#pragma once

#include <filesystem>
#include <optional>

#include "judge/model/user.hpp"
#include "judge/service/app.hpp"
#include "support/refusal.hpp"

namespace gavel::service {

// Writes it into `folder`, if there is one.
[[nodiscard]] std::optional<std::filesystem::path> shared_testlib(App& app, const std::filesystem::path& folder);

// Keeps a package's copy, unless there is one already.
void adopt_testlib(App& app, const std::filesystem::path& file);

// For later imports. A problem keeps the copy that it was imported with.
void replace_testlib(App& app, const Viewer& admin, const std::filesystem::path& file);

}  // namespace gavel::service
