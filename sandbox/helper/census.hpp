// The living processes of a run, as its /proc shows them to the supervisor.
#pragma once

#include <sys/types.h>

#include <chrono>
#include <filesystem>
#include <vector>

#include "support/byte_size.hpp"

namespace gavel::sandbox {

struct Process {
    pid_t pid = 0;
    pid_t thread = 0;       // One that lives, if any does: the first may have ended before the others.
    bool runnable = false;  // A thread is on a CPU or in the queue for one.
    std::chrono::microseconds own_time{};
    std::chrono::microseconds children_time{};  // Of those that it has waited for.
    ByteSize private_memory;                    // With page tables.
    ByteSize mapped_files;
};

// Parents come before their children.
[[nodiscard]] std::vector<Process> take_census();

// The private memory of them all, with what they share after a fork or during a vfork counted once.
[[nodiscard]] ByteSize joint_memory(const std::vector<Process>& processes);

}  // namespace gavel::sandbox
