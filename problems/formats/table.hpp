// The formats that gavel reads.
#pragma once

#include <functional>

#include "problems/entry.hpp"
#include "problems/package.hpp"

namespace gavel::problems {

struct ProblemSink {
    std::function<void(Package)> take;
    std::function<void(const Refusal&)> skip;  // For one that cannot be read.
};

struct Format {
    bool (*recognise)(const Entry& entry);
    // Gives each problem that the entry holds. Throws Refused when it holds none that can be read.
    void (*read)(const Entry& entry, const ProblemSink& sink);
    std::size_t (*count)(const Entry& entry) = nullptr;  // For a format that keeps many problems in a file.
    bool marked = true;                                  // By a file of settings, and not just by having tests.
};

// Null for a file or folder that is no problem in itself.
[[nodiscard]] const Format* format_of(const Entry& entry, bool only_marked = false);

}  // namespace gavel::problems
