// Process 1 of a run: starts the command, holds it to its limits and ends all that it left.
#pragma once

#include <vector>

#include "sandbox/cgroup.hpp"
#include "sandbox/channel.hpp"
#include "sandbox/helper/filter.hpp"
#include "sandbox/helper/root.hpp"
#include "sandbox/protocol.hpp"

namespace gavel::sandbox {

// What the helper prepared for all its runs.
struct Workplace {
    Channel& channel;
    Identity identity;
    Root root;
    Filter filter;
    Filter input_filter = compile_input_filter();
    Fd child_signals;  // Readable when a child of the reader has ended.
    Fd helper;         // Readable when the helper has died.
};

struct Supervised {
    Report report;
    std::vector<Fd> products;
    bool left_files = false;  // Their pages stay charged to the cgroup until the kernel gets round to freeing them.
};

// The caller is alone in a new PID namespace. The descriptors are those that came with the job.
[[nodiscard]] Supervised supervise(const Workplace& workplace, const Cgroup& cgroup, const Job& job,
                                   std::vector<Fd> descriptors);

}  // namespace gavel::sandbox
