#include "sandbox/cgroup_home.hpp"

#include <sys/stat.h>

#include <algorithm>
#include <cstdlib>
#include <string>
#include <string_view>

#include "sandbox/system.hpp"

namespace gavel::sandbox {
namespace {

constexpr std::string_view judge_leaf = "gavel.judge";

bool lists(std::string_view list, char separator, std::string_view item) {
    const auto items = split(list.substr(0, list.find('\n')), separator);
    return std::ranges::find(items, item) != items.end();
}

// The path that /proc/self/cgroup gives for a version 1 controller, or for version 2 when there is no controller.
std::filesystem::path membership(std::string_view controller) {
    const std::string memberships = read_text("/proc/self/cgroup");
    for (std::string_view line : split(memberships, '\n')) {
        line.remove_prefix(line.find(':') + 1);
        const std::string_view controllers = line.substr(0, line.find(':'));
        if (controller.empty() ? controllers.empty() : lists(controllers, ',', controller)) {
            return line.substr(controllers.size() + 1);
        }
    }
    return {};
}

// The folder of that cgroup, if this process may create others in it.
std::filesystem::path own_cgroup(std::string_view controller) {
    const std::filesystem::path member = membership(controller);
    const std::string mounts = read_text("/proc/self/mountinfo");
    for (const std::string_view line : split(mounts, '\n')) {
        const auto fields = split(line, ' ');
        const std::string_view type = fields.at(fields.size() - 3);
        if (controller.empty() ? type != "cgroup2" : type != "cgroup" || !lists(fields.back(), ',', controller)) {
            continue;
        }
        const std::filesystem::path below = member.lexically_relative(fields.at(3));
        if (below.empty() || *below.begin() == "..") {
            continue;
        }
        std::filesystem::path folder = below == "." ? std::filesystem::path{fields.at(4)} : fields.at(4) / below;
        if (::access(folder.c_str(), W_OK) == 0 && ::access((folder / "cgroup.procs").c_str(), W_OK) == 0) {
            return folder;
        }
    }
    return {};
}

bool hand_down_memory_controller(const std::filesystem::path& own) {
    const std::filesystem::path control = own / "cgroup.subtree_control";
    if (!lists(read_text(own / "cgroup.controllers"), ' ', "memory")) {
        return false;
    }
    if (try_write(control, "+memory")) {
        return true;
    }
    if (read_text(own / "cgroup.procs") != std::to_string(::getpid()) + "\n") {
        return false;  // The other processes are not ours to move.
    }
    const std::filesystem::path leaf = own / judge_leaf;
    ::mkdir(leaf.c_str(), 0755);
    return try_write(leaf / "cgroup.procs", "0") && try_write(control, "+memory");
}

CgroupHome find_cgroup_home() {
    if (cgroups_turned_off()) {
        return {};
    }
    CgroupHome legacy{CgroupVersion::v1, own_cgroup("cpuacct"), own_cgroup("memory")};
    std::filesystem::path own = own_cgroup("");
    if (own.empty() || !legacy.cpu.empty() || !legacy.memory.empty()) {
        return legacy;
    }
    if (own.filename() == judge_leaf) {
        own = own.parent_path();  // Started by a judge that had moved.
    }
    return {CgroupVersion::v2, own, hand_down_memory_controller(own) ? own : ""};
}

}  // namespace

bool cgroups_turned_off() {
    const char* setting = std::getenv("GAVEL_CGROUPS");
    return setting != nullptr && std::string_view{setting} == "off";
}

const CgroupHome& cgroup_home() {
    static const CgroupHome home = find_cgroup_home();
    return home;
}

}  // namespace gavel::sandbox
