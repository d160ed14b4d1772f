// What may have been meant by a name that a compiler or a runtime does not know.
#pragma once

#include "judge/explain/habits/rules.hpp"

namespace gavel::explain {

// A missing import, or another spelling, the likeliest first. Only trying one tells whether it is right.
[[nodiscard]] std::vector<Fix> fixes_for_name(const std::string& name, const Diagnosis& error,
                                              const std::string& source, const config::Language& language);

// For a program without `main`.
[[nodiscard]] std::vector<Fix> fixes_for_main(const Diagnosis& error, const std::string& source);

}  // namespace gavel::explain
