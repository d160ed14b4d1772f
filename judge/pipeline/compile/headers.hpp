// Precompiled headers. Each holds only includes that a source starts with, so using it changes only the speed.
#pragma once

#include <chrono>
#include <condition_variable>
#include <deque>
#include <future>
#include <mutex>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "judge/pipeline/cache.hpp"
#include "judge/pipeline/environment.hpp"
#include "sandbox/slot.hpp"

namespace gavel::pipeline {

struct HeaderRecipe {
    const config::Language* language = nullptr;
    config::Words flags;
    std::vector<std::string> includes;
};

struct PrecompiledHeader {
    Cache::Entry entry;
    sandbox::Mount mount;
    config::Words flags;  // That make the compiler use it.
};

// The names in one entry of Precompilation::headers.
[[nodiscard]] std::vector<std::string> includes_in(const std::string& listed);

class Headers {
public:
    Headers(const Environment& environment, const Cache& cache) : environment_{environment}, cache_{cache} {}
    ~Headers();

    // The best that exists for a source with these includes. Never waits for a build.
    [[nodiscard]] std::optional<PrecompiledHeader> find(const HeaderRecipe& wanted) const;
    // A header costs about three compilations, so it is built when a second source wants it, on a thread and in a
    // slot of its own, once sources stop coming. The destructor waits for those builds, or short-lived commands would
    // never get a header.
    void want(const HeaderRecipe& wanted);
    // Does nothing when the header exists or someone else is building it.
    void build(const HeaderRecipe& recipe, sandbox::Slot& slot, const std::stop_token& stop = {}) const;

private:
    void count_sight(const HeaderRecipe& recipe);
    void build_wanted();

    const Environment& environment_;
    const Cache& cache_;
    std::mutex mutex_;
    std::deque<HeaderRecipe> wanted_;  // The first is being built.
    std::chrono::steady_clock::time_point lull_starts_;
    std::condition_variable closing_;
    std::future<void> builder_;
};

}  // namespace gavel::pipeline
