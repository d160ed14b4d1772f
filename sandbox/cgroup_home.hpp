// Where this process may create cgroups: always below its own.
#pragma once

#include <filesystem>

namespace gavel::sandbox {

enum class CgroupVersion { v1, v2 };

struct CgroupHome {
    CgroupVersion version = CgroupVersion::v1;
    std::filesystem::path cpu;     // Empty when no cgroup can count CPU time.
    std::filesystem::path memory;  // Empty when no cgroup can limit memory.
};

// Whether GAVEL_CGROUPS=off is in the environment.
[[nodiscard]] bool cgroups_turned_off();

// Found once. Version 2 gives controllers only to the children of a cgroup without processes, so a process that is
// alone in its cgroup moves into a child of it.
[[nodiscard]] const CgroupHome& cgroup_home();

}  // namespace gavel::sandbox
