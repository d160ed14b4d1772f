// Tries each isolation mechanism of this host for real.
#pragma once

#include <string>
#include <vector>

#include "sandbox/slot.hpp"

namespace gavel::sandbox {

struct Check {
    std::string name;
    bool ok = false;
    std::string detail;  // What was found and, for a failure, the remedy.
};

// Judging is safe when every check is ok. A host without cgroups passes; its detail says what is less exact.
[[nodiscard]] std::vector<Check> diagnose(const Setup& setup);

}  // namespace gavel::sandbox
