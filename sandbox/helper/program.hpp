// Starts the untrusted command: the last steps, from fork to exec.
#pragma once

#include <sys/types.h>

#include <array>
#include <string>

#include "sandbox/cgroup.hpp"
#include "sandbox/helper/filter.hpp"
#include "sandbox/protocol.hpp"

namespace gavel::sandbox {

using Streams = std::array<Fd, 3>;  // Standard input, output and error.

// Where the kernel stops a run. The room above the limit is for code and page tables, which are not held against it.
[[nodiscard]] ByteSize memory_ceiling(ByteSize limit);

class Program {
public:
    Program(const Job& job, Streams streams, Identity identity, const Cgroup& cgroup, const Filter& filter);

    [[nodiscard]] pid_t pid() const { return pid_; }

    // Once the process has ended: throws Failure if it never became the command.
    void confirm_started() const;

private:
    std::string path_;
    Fd failures_;
    pid_t pid_ = -1;
};

}  // namespace gavel::sandbox
