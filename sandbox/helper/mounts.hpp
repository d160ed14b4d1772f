// Mounts as descriptors. One made in this mount namespace can be attached in another.
#pragma once

#include <sys/mount.h>

#include <filesystem>
#include <initializer_list>
#include <string>
#include <utility>

#include "support/fd.hpp"

namespace gavel::sandbox {

inline constexpr unsigned inert = MOUNT_ATTR_NOSUID | MOUNT_ATTR_NODEV;
inline constexpr unsigned read_only = inert | MOUNT_ATTR_RDONLY;

[[nodiscard]] Fd new_file_system(const char* type, std::initializer_list<std::pair<const char*, std::string>> options,
                                 unsigned attributes = inert);

// A /proc with only those processes of the caller's PID namespace that its reader could trace. The kernel mounts one
// only where a complete /proc is in view.
[[nodiscard]] Fd new_process_view();

// A detached copy of the path and of all that is mounted below it.
[[nodiscard]] Fd copy_tree(const std::filesystem::path& path, unsigned attributes = read_only);

// Creates the mount point if it is missing.
void attach(const Fd& tree, const std::filesystem::path& target);

void make_read_only(const std::filesystem::path& mount_point);

}  // namespace gavel::sandbox
