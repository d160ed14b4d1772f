// Runs commands in a sandbox slot, and runs them again when the result says more about the host than about them.
#pragma once

#include <chrono>
#include <functional>
#include <optional>

#include "judge/pipeline/environment.hpp"
#include "sandbox/slot.hpp"

namespace gavel::pipeline {

[[nodiscard]] sandbox::Setup sandbox_setup(const Environment& environment);

// One run under the given limits. It may be called again, so it starts its sinks afresh.
using Attempt = std::function<sandbox::Outcome(const sandbox::Limits&)>;

// Repeats an attempt whose helper died, or that was starved of CPU until its wall limit. Throws sandbox::Failure
// when that goes on, since such a run deserves no verdict.
[[nodiscard]] sandbox::Outcome run_reliably(sandbox::Limits limits, const Attempt& attempt);

// As above, for a run whose time decides a verdict. One that lands within 10% over the CPU limit is repeated too.
// A run that stays over the limit ends as Ending::cpu_limit.
[[nodiscard]] sandbox::Outcome run_timed(const sandbox::Limits& limits, const Attempt& attempt);

// The start of a stream, and its whole length.
struct Excerpt {
    ByteSize limit;
    std::string text;
    std::uint64_t length = 0;

    void add(std::string_view chunk);
    [[nodiscard]] bool is_cut() const { return length > text.size(); }
};

// It reads no further than `most`.
[[nodiscard]] std::string start_of_file(const std::filesystem::path& path, ByteSize most);

struct Captured {
    sandbox::Outcome outcome;
    Excerpt output;

    [[nodiscard]] bool succeeded() const { return outcome.ending == sandbox::Ending::exited && outcome.exit_code == 0; }
};

// Runs the request reliably and keeps the start of its output. The input must not be a pipe.
[[nodiscard]] Captured capture(sandbox::Slot& slot, const sandbox::Request& request, ByteSize kept = kib(64));

// Runs the request reliably and writes its output to a file. The input must not be a pipe.
[[nodiscard]] sandbox::Outcome run_into_file(sandbox::Slot& slot, const sandbox::Request& request,
                                             const std::filesystem::path& output);

}  // namespace gavel::pipeline
