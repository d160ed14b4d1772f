// What a pipeline is given to work with.
#pragma once

#include <chrono>
#include <filesystem>
#include <functional>
#include <vector>

#include "config/languages.hpp"
#include "judge/model/hash.hpp"
#include "support/files.hpp"

namespace gavel::pipeline {

struct Environment {
    std::vector<config::Language> languages;
    std::filesystem::path cache;  // Safe to share between slots and processes.
    ByteSize cache_limit = mib(4096);
    std::vector<std::filesystem::path> hidden;  // Such as the data directory.
    // For a submission. A package's own tools get four times the time and twice the memory.
    std::chrono::milliseconds compile_time = std::chrono::seconds{15};
    ByteSize compile_memory = mib(1024);
};

// Streams content that the cache lacks. Called on the pipeline's own thread; throws when it cannot.
using Fetch = std::function<void(const Hash&, const ChunkSink&)>;

}  // namespace gavel::pipeline
