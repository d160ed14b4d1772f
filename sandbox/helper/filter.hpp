// The system calls that a run may make.
#pragma once

#include <linux/filter.h>

#include <vector>

namespace gavel::sandbox {

using Filter = std::vector<sock_filter>;

// Calls off the allow-list fail with ENOSYS, which libraries know how to do without. A call through a foreign
// architecture kills the process. Where no cgroup limits memory and it is only sampled, anonymous shared mappings
// fail too: their pages can be held without showing in any process.
//
// Loading so long a list would be a fifth of a run's cost. So this loads it once, into the calling helper, with the few
// calls that only the helper needs. It returns the short filter that takes those away again, which each run must load.
[[nodiscard]] Filter confine_helper(bool memory_is_sampled);

// It holds a process that reads its standard input, or waits without end for that, until a listener lets it go on.
// Compile it before confine_helper().
[[nodiscard]] Filter compile_input_filter();

}  // namespace gavel::sandbox
