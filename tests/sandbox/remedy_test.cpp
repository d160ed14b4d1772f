#include "sandbox/remedy.hpp"

#include <gmock/gmock.h>

#include <string>
#include <string_view>
#include <vector>

#include "tests/sandbox/fixture.hpp"

namespace gavel::sandbox {
namespace {

constexpr std::string_view no_user_namespace = "cannot create a user namespace: Operation not permitted";
constexpr std::string_view no_capability = "cannot create a mount namespace: Operation not permitted";
constexpr std::string_view no_mount = "cannot keep mounts from the host: Permission denied";
constexpr std::string_view no_host_name = "cannot set the host name: Operation not permitted";
constexpr std::string_view no_proc = "cannot mount a new /proc";

// A few words of each piece of advice.
const std::vector<std::string_view> all_advice{"5.14 or later",        "userns_clone=1",
                                               "max_pid_namespaces=",  "memfd_noexec=1",
                                               "seccomp.json",         "A seccomp filter",
                                               "apparmor=unconfined",  "apparmor=gavel",
                                               "\"/opt/gavel\" flags", "must allow userns",
                                               "label=disable",        "systempaths=unconfined",
                                               "unmask=/proc/*",       "procMount",
                                               "ProtectKernelLogs",    "No option of the container",
                                               "must allow nested",    "No setting that gavel"};

struct Situation {
    std::string_view name;
    HostFacts host;
    std::string_view failure;
    std::vector<std::string_view> advice;  // All of it: any other is a fault.
};

void expect_advice(const std::vector<Situation>& situations) {
    for (const auto& [name, host, failure, advice] : situations) {
        const std::string remedy = remedy_for(host, failure);
        std::vector<std::string_view> given = all_advice;
        std::erase_if(given, [&](std::string_view words) { return remedy.find(words) == std::string::npos; });
        EXPECT_THAT(given, testing::UnorderedElementsAreArray(advice)) << name << ": " << remedy;
    }
}

HostFacts contained(Container container, const char* label, bool filtered = true, bool masked = false) {
    return {.container = container, .calls_filtered = filtered, .proc_masked = masked, .security_label = label};
}

HostFacts on_ubuntu(HostFacts host) {
    host.apparmor_restricts_namespaces = true;
    host.executable = "/opt/gavel";
    return host;
}

HostFacts with_sys_admin(HostFacts host) {
    host.privileged = true;
    return host;
}

TEST(Remedy, AContainerIsToldOnlyTheOptionsThatItLacks) {
    using enum Container;
    const char* docker_default = "docker-default (enforce)";
    expect_advice({
        {"Docker's defaults", contained(docker, "", true, true), no_user_namespace, {"seccomp.json"}},
        {"Docker's defaults on Debian",
         contained(docker, docker_default, true, true),
         no_user_namespace,
         {"seccomp.json", "apparmor=unconfined"}},
        {"Docker's defaults on Ubuntu",
         on_ubuntu(contained(docker, docker_default, true, true)),
         no_user_namespace,
         {"seccomp.json", "apparmor=gavel"}},
        {"gavel's filter, on Debian", contained(docker, docker_default), no_mount, {"apparmor=unconfined"}},
        {"all unconfined, on Ubuntu",
         on_ubuntu(contained(docker, "unconfined", false)),
         no_capability,
         {"apparmor=gavel"}},
        {"gavel's filter and no profile, on Ubuntu",
         on_ubuntu(contained(docker, "unconfined")),
         "cannot create a user namespace: Permission denied",
         {"apparmor=gavel"}},
        {"only the masks are left",
         on_ubuntu(contained(docker, "gavel (unconfined)", true, true)),
         no_proc,
         {"systempaths=unconfined"}},
        {"every option is in force",
         on_ubuntu(contained(docker, "gavel (unconfined)")),
         no_proc,
         {"No option of the container"}},
        {"a capability instead of the filter",
         with_sys_admin(on_ubuntu(contained(docker, "unconfined"))),
         "cannot switch to the new root: Operation not permitted",
         {"seccomp.json"}},
        {"Podman's defaults", contained(podman, "", true, true), no_host_name, {"seccomp.json"}},
        {"Podman's masks", contained(podman, "unconfined", true, true), no_proc, {"unmask=/proc/*"}},
        {"SELinux", contained(podman, "system_u:system_r:container_t:s0:c1,c2"), no_mount, {"label=disable"}},
        {"SELinux is off for it",
         contained(podman, "system_u:system_r:spc_t:s0"),
         no_mount,
         {"No option of the container"}},
        {"Kubernetes' filter", contained(other, ""), no_user_namespace, {"seccomp.json"}},
        {"Kubernetes' masks", contained(other, "", false, true), no_proc, {"procMount"}},
        {"LXD", contained(other, "unconfined"), no_mount, {"must allow nested"}},
    });
}

TEST(Remedy, AHostIsToldOnlyWhatIsInTheWay) {
    const HostFacts plain = contained(Container::none, "unconfined");
    expect_advice({
        {"nothing shows", {}, no_user_namespace, {"No setting that gavel"}},
        {"an old kernel", {.kernel_too_old = true}, no_mount, {"5.14 or later"}},
        {"the sysctl, and not the unit's filter",
         {.calls_filtered = true, .namespaces_only_for_root = true},
         no_user_namespace,
         {"userns_clone=1"}},
        {"that sysctl spares root",
         {.privileged = true, .namespaces_only_for_root = true},
         no_mount,
         {"No setting that gavel"}},
        {"two sysctls",
         {.memory_files_not_executable = true, .forbidden_namespaces = {"pid"}},
         no_mount,
         {"memfd_noexec=1", "max_pid_namespaces="}},
        {"Ubuntu without a profile", on_ubuntu(plain), no_capability, {"\"/opt/gavel\" flags"}},
        {"Ubuntu spares root", with_sys_admin(on_ubuntu(plain)), no_mount, {"No setting that gavel"}},
        {"Ubuntu with the profile",
         on_ubuntu({.security_label = "gavel (unconfined)"}),
         no_mount,
         {"No setting that gavel"}},
        {"a strict profile", {.security_label = "judge (enforce)"}, no_mount, {"must allow userns"}},
        {"RestrictNamespaces", plain, no_user_namespace, {"A seccomp filter"}},
        {"ProtectKernelTunables", {.proc_masked = true}, no_proc, {"ProtectKernelLogs"}},
    });
}

using Observing = SandboxTest;

TEST_F(Observing, EachFactComesFromItsFile) {
    struct Case {
        std::string path;
        std::string content;
        HostFacts facts;
    };
    const std::vector<Case> cases{
        {".dockerenv", "", {.container = Container::docker}},
        {"run/.containerenv", "", {.container = Container::podman}},
        {"run/systemd/container", "lxc\n", {.container = Container::other}},
        {"proc/sys/kernel/osrelease", "5.4.0-150-generic\n", {.kernel_too_old = true}},
        {"proc/sys/kernel/osrelease", "6.1.0\n", {}},
        {"proc/self/status", "CapEff:\t000001ffffffffff\nSeccomp:\t0\n", {.privileged = true}},
        {"proc/self/status", "CapEff:\t00000000a80425fb\nSeccomp:\t2\n", {.calls_filtered = true}},
        {"proc/self/mountinfo", "9 8 0:5 /null /proc/kcore rw - tmpfs tmpfs rw\n", {.proc_masked = true}},
        {"proc/self/mountinfo", "8 7 0:4 / /proc rw - proc proc rw\n9 8 0:5 / /proc/sys/fs/binfmt_misc rw\n", {}},
        {"proc/self/attr/apparmor/current", "gavel (unconfined)\n", {.security_label = "gavel (unconfined)"}},
        {"proc/self/attr/current", std::string{"u:r:spc_t:s0"} + '\0', {.security_label = "u:r:spc_t:s0"}},
        {"proc/sys/kernel/apparmor_restrict_unprivileged_userns", "1\n", {.apparmor_restricts_namespaces = true}},
        {"proc/sys/kernel/apparmor_restrict_unprivileged_userns", "0\n", {}},
        {"proc/sys/kernel/unprivileged_userns_clone", "0\n", {.namespaces_only_for_root = true}},
        {"proc/sys/vm/memfd_noexec", "2\n", {.memory_files_not_executable = true}},
        {"proc/sys/user/max_pid_namespaces", "0\n", {.forbidden_namespaces = {"pid"}}},
    };
    for (const auto& [path, content, facts] : cases) {
        const std::filesystem::path sign = file(path, content);
        EXPECT_TRUE(observe_host(folder) == facts) << path << ": " << content;
        std::filesystem::remove(sign);
    }
}

}  // namespace
}  // namespace gavel::sandbox
