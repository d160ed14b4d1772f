#include "sandbox/identity.hpp"

#include <fmt/core.h>
#include <sys/stat.h>

#include <cstdint>
#include <sstream>
#include <string>
#include <vector>

#include "sandbox/slot.hpp"
#include "sandbox/system.hpp"

namespace gavel::sandbox {
namespace {

struct IdRange {
    std::uint64_t first = 0;
    std::uint64_t count = 0;
};

// The ids that exist for this process: all of them, except in a container.
std::vector<IdRange> own_ranges(const std::string& map) {
    std::istringstream lines{read_text("/proc/self/" + map)};
    std::vector<IdRange> ranges;
    for (std::uint64_t first = 0, outside = 0, count = 0; lines >> first >> outside >> count;) {
        ranges.push_back({first, count});
    }
    return ranges;
}

bool has_sandbox_id(const std::string& map) {
    for (const auto& [first, count] : own_ranges(map)) {
        if (first <= sandbox_id && sandbox_id < first + count) {
            return true;
        }
    }
    return false;
}

}  // namespace

Identity choose_identity() {
    if (::geteuid() == 0 && has_sandbox_id("uid_map") && has_sandbox_id("gid_map")) {
        return Identity::nobody;
    }
    // /proc belongs to the host's root, under whatever number that has here. Unmapped, it shows as nobody's.
    struct stat proc{};
    must(::stat("/proc", &proc), "examine /proc");
    if (proc.st_uid == ::geteuid() && proc.st_uid != sandbox_id) {
        throw Failure{"gavel is the host's root in a user namespace without user 65534: run it as an ordinary user"};
    }
    return Identity::judge;
}

void map_identity(pid_t helper, Identity identity) {
    const std::filesystem::path process = fmt::format("/proc/{}", helper);
    if (identity == Identity::judge) {
        write_text(process / "setgroups", "deny");
        write_text(process / "uid_map", fmt::format("{} {} 1", sandbox_id, ::geteuid()));
        write_text(process / "gid_map", fmt::format("{} {} 1", sandbox_id, ::getegid()));
        return;
    }
    // Every id stays itself, so that the helper reaches every file that the judge does.
    for (const char* map : {"uid_map", "gid_map"}) {
        std::string lines;
        for (const auto& [first, count] : own_ranges(map)) {
            lines += fmt::format("{0} {0} {1}\n", first, count);
        }
        write_text(process / map, lines);
    }
}

}  // namespace gavel::sandbox
