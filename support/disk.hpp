// How much room a disk has, and what it looks like when it has none.
#pragma once

#include <exception>
#include <filesystem>

#include "support/byte_size.hpp"

namespace gavel {

// With less than this a disk counts as full, so that it is reported while small writes still succeed.
inline constexpr ByteSize least_free_space = mib(16);

// On the disk that holds the path, or would hold it. One that has run out of inodes has none.
[[nodiscard]] ByteSize free_space(const std::filesystem::path& path);

[[nodiscard]] inline bool is_on_full_disk(const std::filesystem::path& path) {
    return free_space(path) < least_free_space;
}

// Whether a write failed for want of room: on the disk, in a quota, or under a limit on the size of files.
[[nodiscard]] bool is_disk_full(const std::exception& error);

}  // namespace gavel
