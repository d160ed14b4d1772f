// Why a host refuses the sandbox, and what its admin can do.
#pragma once

#include <filesystem>
#include <string>

namespace gavel::sandbox {

// Sentences for every restriction found in the system under `root`, or general advice when none is.
[[nodiscard]] std::string remedy_for_host(bool privileged, const std::filesystem::path& root = "/");

}  // namespace gavel::sandbox
