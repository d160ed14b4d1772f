#include "sandbox/remedy.hpp"

#include <fmt/format.h>

#include <string_view>
#include <utility>
#include <vector>

#include "sandbox/system.hpp"

namespace gavel::sandbox {
namespace {

bool kernel_is_too_old(const std::string& release) {
    const auto parts = split(release, '.');
    return parts.size() >= 2 && std::pair{leading_number(parts[0]), leading_number(parts[1])} <
                                    std::pair<std::uint64_t, std::uint64_t>{5, 14};
}

}  // namespace

std::string remedy_for_host(bool privileged, const std::filesystem::path& root) {
    const auto setting = [&](const std::string& name) { return read_text(root / "proc/sys" / name); };
    const auto present = [&](const char* path) { return ::access((root / path).c_str(), F_OK) == 0; };

    std::vector<std::string> remedies;
    if (kernel_is_too_old(setting("kernel/osrelease"))) {
        remedies.emplace_back("The kernel is too old: gavel needs Linux 5.14 or later.");
    }
    if (!privileged && setting("kernel/apparmor_restrict_unprivileged_userns") == "1\n") {
        remedies.emplace_back(
            "AppArmor restricts user namespaces, as on Ubuntu 23.10 and later. Put `abi <abi/4.0>, profile gavel "
            "/path/to/gavel flags=(unconfined) { userns, }` in /etc/apparmor.d/gavel and run `sudo apparmor_parser -r "
            "/etc/apparmor.d/gavel`, or lift the restriction for all programs with `sudo sysctl "
            "kernel.apparmor_restrict_unprivileged_userns=0`.");
    }
    if (!privileged && setting("kernel/unprivileged_userns_clone") == "0\n") {
        remedies.emplace_back(
            "Only root may create user namespaces: run `sudo sysctl kernel.unprivileged_userns_clone=1`.");
    }
    for (const std::string_view kind : {"user", "mnt", "pid", "net", "ipc", "uts"}) {
        if (setting(fmt::format("user/max_{}_namespaces", kind)) == "0\n") {
            remedies.push_back(
                fmt::format("No {0} namespace is allowed: run `sudo sysctl user.max_{0}_namespaces=10000`.", kind));
        }
    }
    if (present(".dockerenv") || present("run/.containerenv") || present("run/systemd/container") ||
        present("run/secrets/kubernetes.io")) {
        remedies.emplace_back(
            "This is a container, which must allow nested namespaces. Start it with `--security-opt seccomp=unconfined "
            "--security-opt apparmor=unconfined --security-opt systempaths=unconfined` (Docker), `--security-opt "
            "unmask=ALL` (Podman) or `security.nesting=true` (LXD, Incus), or else privileged.");
    }
    if (remedies.empty()) {
        return "Gavel needs user namespaces, seccomp and an unmasked /proc. Check that no chroot, security module or "
               "systemd setting (RestrictNamespaces, RestrictSUIDSGID, SystemCallFilter, ProtectKernelTunables, "
               "ProtectKernelLogs, "
               "ProtectHostname, ProcSubset) takes them away.";
    }
    return fmt::format("{}", fmt::join(remedies, " "));
}

}  // namespace gavel::sandbox
