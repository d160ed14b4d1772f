#include "sandbox/remedy.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <initializer_list>
#include <system_error>
#include <vector>

namespace gavel::sandbox {
namespace {

bool failed_to(std::string_view failure, std::initializer_list<std::string_view> steps) {
    return std::ranges::any_of(steps, [&](auto step) { return failure.starts_with(fmt::format("cannot {}", step)); });
}

bool failed_with(std::string_view failure, int error) {
    return failure.ends_with(std::generic_category().message(error));
}

bool takes_security_options(const HostFacts& host) {
    return host.container == Container::docker || host.container == Container::podman;
}

bool only_root_gets_namespaces(const HostFacts& host) {
    return host.namespaces_only_for_root && !host.privileged;
}

std::vector<std::string> kernel_remedies(const HostFacts& host) {
    std::vector<std::string> remedies;
    const auto set = [&](std::string_view cause, std::string_view setting) {
        remedies.push_back(fmt::format("{}: run `sudo sysctl {}`{}.", cause, setting,
                                       host.container == Container::none ? "" : " on the host"));
    };
    if (host.kernel_too_old) {
        remedies.emplace_back("The kernel is too old: gavel needs Linux 5.14 or later.");
    }
    if (only_root_gets_namespaces(host)) {
        set("Only root may create user namespaces", "kernel.unprivileged_userns_clone=1");
    }
    for (const std::string& kind : host.forbidden_namespaces) {
        set(fmt::format("No {} namespace is allowed", kind), fmt::format("user.max_{}_namespaces=10000", kind));
    }
    if (host.memory_files_not_executable) {
        set("The sandbox's helper may not run from a file in memory", "vm.memfd_noexec=1");
    }
    return remedies;
}

// Gavel's own profile is a filter too, so only the step can blame one. Docker's default refuses unshare, and with
// CAP_SYS_ADMIN pivot_root; Podman's refuses sethostname. AppArmor's refusals of these are EACCES.
bool filter_refused(const HostFacts& host, std::string_view failure) {
    if (!host.calls_filtered) {
        return false;
    }
    const bool needs_no_capability =
        failed_to(failure, {"create a user namespace"}) && !only_root_gets_namespaces(host);
    const bool after_first_mount = failed_to(failure, {"set the host name", "switch to the new root"});
    return failed_with(failure, ENOSYS) || (failed_with(failure, EPERM) && (needs_no_capability || after_first_mount));
}

std::string seccomp_remedy(const HostFacts& host, std::string_view failure) {
    if (!filter_refused(host, failure)) {
        return {};
    }
    if (takes_security_options(host)) {
        return "The container's seccomp profile refuses this: start it with `--security-opt "
               "seccomp=config/seccomp.json`, a file of gavel's source.";
    }
    return host.container == Container::other
               ? "The container's seccomp profile refuses this: give it gavel's config/seccomp.json."
               : "A seccomp filter refuses this: take RestrictNamespaces, ProtectHostname or the SystemCallFilter that "
                 "does so out of gavel's systemd unit.";
}

// Ubuntu takes all capabilities from a new user namespace whose maker has no profile at all. So apparmor=unconfined
// does not help there, and a named profile that restricts nothing does.
std::string apparmor_remedy(const HostFacts& host) {
    const bool confined = host.security_label.ends_with("(enforce)");
    const bool needs_profile = host.apparmor_restricts_namespaces && !host.privileged;
    if (!confined && !(needs_profile && host.security_label == "unconfined")) {
        return {};
    }
    const std::string cause = confined ? fmt::format("The AppArmor profile {} confines gavel", host.security_label)
                                       : "AppArmor gives user namespaces only to programs with a profile";
    if (takes_security_options(host) && needs_profile) {
        return cause +
               ": on the host, copy config/apparmor-profile of gavel's source to /etc/apparmor.d/gavel and run `sudo "
               "apparmor_parser -r /etc/apparmor.d/gavel`. Then start the container with `--security-opt "
               "apparmor=gavel` as its only AppArmor option.";
    }
    if (takes_security_options(host)) {
        return cause + ": start the container with `--security-opt apparmor=unconfined`.";
    }
    if (confined) {
        return cause + ": it must allow userns, mount, umount and pivot_root.";
    }
    return fmt::format(
        "{}: put `abi <abi/4.0>, profile gavel \"{}\" flags=(unconfined) {{ userns, }}` in /etc/apparmor.d/gavel, run "
        "`sudo apparmor_parser -r /etc/apparmor.d/gavel`, and start gavel again.",
        cause, host.executable.string());
}

std::string selinux_remedy(const HostFacts& host) {
    return takes_security_options(host) && host.security_label.find(":container_t:") != std::string::npos
               ? "SELinux may refuse the sandbox's mounts: start the container with `--security-opt label=disable`."
               : "";
}

// The newest kernels allow the sandbox's /proc beside a masked one, so the masks alone are no obstacle.
std::string proc_remedy(const HostFacts& host, std::string_view failure) {
    if (!host.proc_masked || !failed_to(failure, {"mount a new /proc"})) {
        return {};
    }
    switch (host.container) {
        case Container::docker:
            return "Parts of /proc are masked: start the container with `--security-opt systempaths=unconfined`.";
        case Container::podman:
            return "Parts of /proc are masked: start the container with `--security-opt 'unmask=/proc/*'`.";
        case Container::other:
            return "Parts of /proc are masked: set `procMount: Unmasked` (Kubernetes) or `security.nesting=true` (LXD, "
                   "Incus).";
        case Container::none:
            break;
    }
    return "Parts of /proc are masked: take ProtectKernelTunables, ProtectKernelLogs and ProtectHostname out of "
           "gavel's systemd unit.";
}

std::string_view general_advice(const HostFacts& host) {
    if (takes_security_options(host)) {
        return "No option of the container that gavel can see explains this. The host's `sudo dmesg` may name a "
               "security module that refuses it.";
    }
    return host.container == Container::other
               ? "This container must allow nested user namespaces and mounts, as `security.nesting` does in LXD and "
                 "Incus. The host's `sudo dmesg` may name what refuses them."
               : "No setting that gavel can see explains this. Check that no chroot, security module or systemd "
                 "setting (RestrictNamespaces, RestrictSUIDSGID, SystemCallFilter, ProcSubset) takes user namespaces, "
                 "seccomp or /proc away.";
}

}  // namespace

std::string remedy_for(const HostFacts& host, std::string_view failure) {
    std::vector<std::string> remedies = kernel_remedies(host);
    remedies.insert(remedies.end(), {seccomp_remedy(host, failure), apparmor_remedy(host), selinux_remedy(host),
                                     proc_remedy(host, failure)});
    std::erase(remedies, "");
    return remedies.empty() ? std::string{general_advice(host)} : fmt::format("{}", fmt::join(remedies, " "));
}

}  // namespace gavel::sandbox
