// The files that all programs of a language share, such as Java's class data archives.
#pragma once

#include <optional>
#include <stdexcept>

#include "config/languages.hpp"
#include "judge/pipeline/cache.hpp"
#include "sandbox/slot.hpp"

namespace gavel::pipeline {

// They lie in this folder of a cache entry, which the sandbox shows below /in.
inline constexpr const char* prepared_mount = "prepared";
inline constexpr const char* prepared_directory = "/in/prepared";

struct PreparationFailed : std::runtime_error {
    using std::runtime_error::runtime_error;
};

[[nodiscard]] Hash preparation_key(const config::Language& language);

// From the cache, or else made now. Empty for a language that has none. Throws PreparationFailed when they cannot be
// made, which is no fault of any program.
[[nodiscard]] std::optional<Cache::Entry> prepared_files(const config::Language& language, const Cache& cache,
                                                         sandbox::Slot& slot);

}  // namespace gavel::pipeline
