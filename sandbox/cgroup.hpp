// The cgroups of a slot. Creating one is slow, so runs with the same memory limit share it, one after another.
#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <list>
#include <optional>
#include <vector>

#include "sandbox/cgroup_home.hpp"
#include "support/byte_size.hpp"
#include "support/fd.hpp"

namespace gavel::sandbox {

// Removes the cgroups that dead helpers left. Those of living ones are locked.
void remove_stale_cgroups(const CgroupHome& home);

class Cgroup {
public:
    struct MemoryEvents {
        std::uint64_t limit_hits = 0;
        std::uint64_t kills = 0;
    };

    Cgroup(const CgroupHome& home, ByteSize memory_ceiling);

    [[nodiscard]] ByteSize memory_ceiling() const { return memory_ceiling_; }

    // A process joins version 2 by being cloned into this folder (-1 otherwise), and version 1 by writing "0" to
    // these files. Every other way of moving a process waits for an RCU grace period.
    [[nodiscard]] int clone_target() const { return clone_target_; }
    [[nodiscard]] const std::vector<Fd>& task_files() const { return task_files_; }

    // The counters only grow. What the host gives no cgroup for is empty or zero.
    [[nodiscard]] std::optional<std::chrono::microseconds> cpu_time() const;
    [[nodiscard]] MemoryEvents memory_events() const;
    [[nodiscard]] std::optional<ByteSize> memory_in_use() const;

private:
    struct Folder {
        explicit Folder(const std::filesystem::path& parent);
        ~Folder();

        std::filesystem::path path;
        Fd lock;
    };

    const Folder& add_folder(const std::filesystem::path& parent);
    void limit_memory(const std::filesystem::path& folder);

    bool unified_;
    ByteSize memory_ceiling_;
    std::list<Folder> folders_;
    int clone_target_ = -1;
    std::vector<Fd> task_files_;
    Fd cpu_usage_;
    Fd memory_statistics_;
    Fd memory_kills_;
    Fd memory_limit_hits_;
};

}  // namespace gavel::sandbox
