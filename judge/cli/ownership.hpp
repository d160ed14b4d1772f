// Commands on a data directory that belongs to another user, as an installed service's does.
#pragma once

#include <filesystem>

namespace gavel::cli {

// Throws Refused, with the remedy, for one that exists and that this user may not use.
void require_access(const std::filesystem::path& data);

// Gives the directory's owner whatever root has created in it, so that `sudo gavel` never locks the server out.
void return_to_owner(const std::filesystem::path& data) noexcept;

}  // namespace gavel::cli
