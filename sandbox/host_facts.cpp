#include "sandbox/host_facts.hpp"

#include <fmt/core.h>
#include <linux/capability.h>
#include <linux/seccomp.h>
#include <unistd.h>

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <string_view>
#include <system_error>
#include <utility>

#include "sandbox/system.hpp"

namespace gavel::sandbox {
namespace {

bool kernel_is_too_old(const std::string& release) {
    const auto parts = split(release, '.');
    return parts.size() >= 2 && std::pair{leading_number(parts[0]), leading_number(parts[1])} <
                                    std::pair<std::uint64_t, std::uint64_t>{5, 14};
}

Container container_at(const std::filesystem::path& root) {
    const auto present = [&](const char* path) { return ::access((root / path).c_str(), F_OK) == 0; };
    if (present("run/.containerenv")) {
        return Container::podman;
    }
    if (present(".dockerenv")) {
        return Container::docker;
    }
    return present("run/systemd/container") || present("run/secrets/kubernetes.io") ? Container::other
                                                                                    : Container::none;
}

bool has_sys_admin(std::string_view status) {
    constexpr std::string_view key = "CapEff:\t";
    constexpr int hexadecimal = 16;
    std::uint64_t capabilities = 0;
    if (const auto at = status.find(key); at != std::string_view::npos) {
        status.remove_prefix(at + key.size());
        std::from_chars(status.data(), status.data() + status.size(), capabilities, hexadecimal);
    }
    return (capabilities >> CAP_SYS_ADMIN & 1U) != 0;
}

// The kernel keeps two folders of /proc empty as mount points, and a mount on those hides nothing.
bool masks_proc(std::string_view mount) {
    constexpr std::size_t mount_point = 4;
    const auto fields = split(mount, ' ');
    return fields.size() > mount_point && fields[mount_point].starts_with("/proc/") &&
           fields[mount_point] != "/proc/sys/fs/binfmt_misc" && fields[mount_point] != "/proc/fs/nfsd";
}

std::string security_label_at(const std::filesystem::path& self) {
    std::string label = read_text(self / "attr/apparmor/current");
    if (label.empty()) {
        label = read_text(self / "attr/current");
    }
    // AppArmor ends it with a newline, and SELinux with a null.
    label.resize(std::min({label.size(), label.find('\n'), label.find('\0')}));
    return label;
}

}  // namespace

HostFacts observe_host(const std::filesystem::path& root) {
    const auto setting = [&](const std::string& name) { return read_text(root / "proc/sys" / name); };
    const std::filesystem::path self = root / "proc/self";
    const std::string status = read_text(self / "status");
    const std::string mounts = read_text(self / "mountinfo");

    HostFacts facts;
    facts.container = container_at(root);
    std::error_code unreadable;
    if (auto executable = std::filesystem::read_symlink(self / "exe", unreadable); !unreadable) {
        facts.executable = std::move(executable);
    }
    facts.kernel_too_old = kernel_is_too_old(setting("kernel/osrelease"));
    facts.privileged = has_sys_admin(status);
    facts.calls_filtered = keyed_number(status, "Seccomp:") == SECCOMP_MODE_FILTER;
    facts.proc_masked = std::ranges::any_of(split(mounts, '\n'), masks_proc);
    facts.security_label = security_label_at(self);
    facts.apparmor_restricts_namespaces = setting("kernel/apparmor_restrict_unprivileged_userns") == "1\n";
    facts.namespaces_only_for_root = setting("kernel/unprivileged_userns_clone") == "0\n";
    facts.memory_files_not_executable = setting("vm/memfd_noexec") == "2\n";
    for (const char* kind : {"user", "mnt", "pid", "net", "ipc", "uts"}) {
        if (setting(fmt::format("user/max_{}_namespaces", kind)) == "0\n") {
            facts.forbidden_namespaces.emplace_back(kind);
        }
    }
    return facts;
}

}  // namespace gavel::sandbox
