#include "sandbox/cgroup.hpp"

#include <fmt/core.h>
#include <sys/file.h>
#include <sys/stat.h>

#include <random>
#include <string>
#include <string_view>
#include <tuple>

#include "sandbox/system.hpp"

namespace gavel::sandbox {
namespace {

constexpr std::string_view slot_prefix = "gavel.slot.";

Fd lock_folder(const std::filesystem::path& path) {
    Fd folder{::open(path.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)};
    return ::flock(folder.get(), LOCK_EX | LOCK_NB) == 0 ? std::move(folder) : Fd{};
}

}  // namespace

void remove_stale_cgroups(const CgroupHome& home) {
    for (const std::filesystem::path& parent : {home.cpu, home.memory}) {
        std::error_code absent;
        for (const auto& entry : std::filesystem::directory_iterator{parent, absent}) {
            if (!entry.path().filename().native().starts_with(slot_prefix)) {
                continue;
            }
            if (const Fd lock = lock_folder(entry.path())) {
                ::rmdir(entry.path().c_str());
            }
        }
    }
}

Cgroup::Folder::Folder(const std::filesystem::path& parent) {
    std::random_device random;
    // Until it is locked, another helper may take the new folder for a stale one.
    for (int attempt = 0; attempt < 8; ++attempt) {
        path = parent / fmt::format("{}{:08x}{:08x}", slot_prefix, random(), random());
        must(::mkdir(path.c_str(), 0700), "create (GAVEL_CGROUPS=off does without) the cgroup", path.native());
        lock = lock_folder(path);
        if (lock && ::access(path.c_str(), F_OK) == 0) {
            return;
        }
    }
    fail("lock the cgroup", path.native());
}

Cgroup::Folder::~Folder() {
    ::rmdir(path.c_str());
}

Cgroup::Cgroup(const CgroupHome& home, ByteSize memory_ceiling)
    : unified_{home.version == CgroupVersion::v2}, memory_ceiling_{memory_ceiling} {
    if (!home.cpu.empty()) {
        cpu_usage_ = open_path(add_folder(home.cpu).path / (unified_ ? "cpu.stat" : "cpuacct.usage"), O_RDONLY);
    }
    if (!home.memory.empty()) {
        limit_memory((home.memory == home.cpu ? folders_.back() : add_folder(home.memory)).path);
    }
}

const Cgroup::Folder& Cgroup::add_folder(const std::filesystem::path& parent) {
    const Folder& folder = folders_.emplace_back(parent);
    if (unified_) {
        clone_target_ = folder.lock.get();
    } else {
        task_files_.push_back(open_path(folder.path / "tasks", O_WRONLY));
    }
    return folder;
}

void Cgroup::limit_memory(const std::filesystem::path& folder) {
    write_text(folder / (unified_ ? "memory.max" : "memory.limit_in_bytes"), std::to_string(memory_ceiling_.bytes));
    // A kernel without swap has no such file.
    std::ignore = try_write(folder / (unified_ ? "memory.swap.max" : "memory.swappiness"), "0");
    memory_statistics_ = open_path(folder / "memory.stat", O_RDONLY);
    memory_kills_ = open_path(folder / (unified_ ? "memory.events" : "memory.oom_control"), O_RDONLY);
    if (!unified_) {
        memory_limit_hits_ = open_path(folder / "memory.failcnt", O_RDONLY);
    }
}

std::optional<std::chrono::microseconds> Cgroup::cpu_time() const {
    if (!cpu_usage_) {
        return std::nullopt;
    }
    const std::string usage = read_text(cpu_usage_);
    return std::chrono::microseconds{unified_ ? keyed_number(usage, "usage_usec") : leading_number(usage) / 1000};
}

Cgroup::MemoryEvents Cgroup::memory_events() const {
    const std::string events = read_text(memory_kills_);
    return {.limit_hits = unified_ ? keyed_number(events, "max") : leading_number(read_text(memory_limit_hits_)),
            .kills = keyed_number(events, "oom_kill")};
}

std::optional<ByteSize> Cgroup::memory_in_use() const {
    if (!memory_statistics_) {
        return std::nullopt;
    }
    const std::string statistics = read_text(memory_statistics_);
    return ByteSize{keyed_number(statistics, unified_ ? "anon" : "rss") + keyed_number(statistics, "shmem")};
}

}  // namespace gavel::sandbox
