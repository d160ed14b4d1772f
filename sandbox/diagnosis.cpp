#include "sandbox/diagnosis.hpp"

#include <fmt/core.h>
#include <sys/resource.h>

#include <chrono>
#include <string_view>
#include <utility>

#include "sandbox/cgroup_home.hpp"
#include "sandbox/identity.hpp"
#include "sandbox/remedy.hpp"
#include "sandbox/system.hpp"

namespace gavel::sandbox {
namespace {

// Generous: a busy host must not fail a check.
constexpr Limits probe_limits{.cpu_time = std::chrono::seconds{30}, .wall_time = std::chrono::seconds{60}};

struct Probed {
    Outcome outcome;
    std::string output;
};

Probed probe(Slot& slot, const std::string& script, const Limits& limits = probe_limits) {
    Probed result;
    result.outcome = slot.run({.command = {"sh", "-c", script},
                               .limits = limits,
                               .output = OutputSink{[&](std::string_view piece) { result.output += piece; }}});
    return result;
}

Check verdict_on(std::string name, bool ok, std::string found, std::string_view missing) {
    return {std::move(name), ok,
            ok ? std::move(found) : fmt::format("{}. {}", missing, remedy_for(observe_host(), missing))};
}

Check check_namespaces(Slot& slot) {
    const std::string own_network = std::filesystem::read_symlink("/proc/self/ns/net");
    const Probed seen = probe(slot, "echo $$ /proc/[0-9]*; readlink /proc/self/ns/net");
    const bool ok = seen.output.starts_with("2 /proc/2\nnet:") && seen.output.find(own_network) == std::string::npos;
    return verdict_on("namespaces", ok, "a run sees its own processes only, and no network",
                      "a run shares the host's processes or network");
}

Check check_root(Slot& slot) {
    const Probed seen =
        probe(slot, "true > /box/a && ! true > /a && ! test -w /usr/bin && ! test -e /var && echo sealed");
    return verdict_on("file system", seen.output == "sealed\n",
                      "a run sees the toolchain, read-only, and its scratch space",
                      "a run's root is not as it was built");
}

std::vector<Check> check_privileges(Slot& slot) {
    const std::string status = probe(slot, "cat /proc/self/status").output;
    const bool powerless = keyed_number(status, "Uid:") == sandbox_id && keyed_number(status, "NoNewPrivs:") == 1 &&
                           status.find("CapPrm:\t0000000000000000\n") != std::string::npos;
    // The slot's allow-list and the run's own filter, on top of any that a container has given the judge.
    const bool filtered = keyed_number(status, "Seccomp_filters:") >=
                          keyed_number(read_text(std::filesystem::path{"/proc/self/status"}), "Seccomp_filters:") + 2;
    const std::string user = choose_identity() == Identity::nobody ? "nobody" : fmt::format("user {}", ::geteuid());
    return {
        verdict_on("identity", powerless, fmt::format("a run is the host's {}, without capabilities", user),
                   "a run keeps privileges"),
        verdict_on("seccomp", filtered, "system calls are filtered by an allow-list", "system calls are not filtered")};
}

std::string_view why_no_cgroup() {
    if (cgroups_turned_off()) {
        return "GAVEL_CGROUPS=off is set.";
    }
    if (const Container container = observe_host().container;
        container == Container::docker || container == Container::podman) {
        return "That is usual in a container.";
    }
    return "For exact limits give gavel a cgroup v2 of its own: Delegate=yes in its systemd unit, or "
           "`systemd-run --user --scope -p Delegate=yes gavel serve`.";
}

std::string way_of_measuring(const std::filesystem::path& cgroup, std::string_view exactly, std::string_view roughly) {
    if (!cgroup.empty()) {
        return fmt::format("{} by cgroup v{} below {}", exactly, cgroup_home().version == CgroupVersion::v2 ? 2 : 1,
                           cgroup.string());
    }
    return fmt::format("no cgroup, so sampled every 10 ms: {}. {}", roughly, why_no_cgroup());
}

Check check_cpu_limit(Slot& slot) {
    Limits limits = probe_limits;
    limits.cpu_time = std::chrono::milliseconds{10};
    return verdict_on(
        "CPU time limit", probe(slot, "while :; do :; done", limits).outcome.ending == Ending::cpu_limit,
        way_of_measuring(cgroup_home().cpu, "counted", "short-lived children that nobody waits for can be missed"),
        "an endless loop was not stopped");
}

Check check_memory_limit(Slot& slot) {
    Limits limits = probe_limits;
    limits.memory = mib(4);
    const Probed hog = probe(slot, "exec dd if=/dev/zero of=/dev/null bs=24M count=1", limits);
    return verdict_on(
        "memory limit", hog.outcome.ending == Ending::memory_limit,
        way_of_measuring(cgroup_home().memory, "enforced", "a run can pass its limit briefly before it is stopped"),
        "a program passed its memory limit unnoticed");
}

Check check_process_limit(Slot& slot) {
    Limits limits = probe_limits;
    limits.processes = 3;
    const Probed flood = probe(slot, "for n in 1 2 3 4; do sleep 60 & echo $n; done", limits);
    return verdict_on("process limit", flood.output == "1\n2\n", "counted for each slot apart",
                      "a run could not start exactly the processes allowed");
}

Check check_stack() {
    rlimit stack{};
    ::getrlimit(RLIMIT_STACK, &stack);
    if (stack.rlim_max == RLIM_INFINITY) {
        return {"stack", true, "may take the whole memory limit"};
    }
    // Below the usual memory limit, correct recursive programs would crash.
    return {"stack", stack.rlim_max >= Limits{}.memory.bytes,
            fmt::format("capped at {} MiB by the hard limit that gavel was started with. Start it without `ulimit -s`, "
                        "or with LimitSTACK=8M:infinity in its systemd unit.",
                        ByteSize{stack.rlim_max}.in_mib())};
}

}  // namespace

std::vector<Check> diagnose(const Setup& setup) {
    std::vector<Check> checks;
    try {
        Slot slot{setup};
        checks.push_back(check_namespaces(slot));
        checks.push_back(check_root(slot));
        for (Check& check : check_privileges(slot)) {
            checks.push_back(std::move(check));
        }
        checks.push_back(check_cpu_limit(slot));
        checks.push_back(check_memory_limit(slot));
        checks.push_back(check_process_limit(slot));
        checks.push_back(check_stack());
    } catch (const std::runtime_error& error) {
        checks.push_back({"sandbox", false, error.what()});
    }
    return checks;
}

}  // namespace gavel::sandbox
