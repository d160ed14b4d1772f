// What a process can see of the restrictions that it runs under.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace gavel::sandbox {

enum class Container { none, docker, podman, other };

// The defaults describe a host that restricts nothing.
struct HostFacts {
    Container container = Container::none;
    std::filesystem::path executable = "/usr/bin/gavel";
    bool kernel_too_old = false;
    bool privileged = false;                        // Has CAP_SYS_ADMIN, which a container's root lacks.
    bool calls_filtered = false;                    // By a seccomp filter that gavel was started under.
    bool proc_masked = false;                       // Something is mounted over a part of /proc.
    std::string security_label;                     // AppArmor's, such as "docker-default (enforce)", or SELinux's.
    bool apparmor_restricts_namespaces = false;     // kernel.apparmor_restrict_unprivileged_userns
    bool namespaces_only_for_root = false;          // kernel.unprivileged_userns_clone
    bool memory_files_not_executable = false;       // vm.memfd_noexec
    std::vector<std::string> forbidden_namespaces;  // Each KIND whose user.max_KIND_namespaces is 0.

    bool operator==(const HostFacts&) const = default;
};

// Reads /proc and the marks of containers below `root`. What cannot be read counts as no restriction.
[[nodiscard]] HostFacts observe_host(const std::filesystem::path& root = "/");

}  // namespace gavel::sandbox
