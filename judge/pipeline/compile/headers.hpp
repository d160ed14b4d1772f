// Precompiled headers. Each holds only includes that a source starts with, so using it changes only the speed.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "judge/pipeline/cache.hpp"
#include "judge/pipeline/compile/header_queue.hpp"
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
    Headers(const Environment& environment, const Cache& cache, sandbox::Slot& slot, HeaderQueue& queue)
        : environment_{environment}, cache_{cache}, slot_{slot}, queue_{queue} {}

    // The best that exists for a source with these includes. Never waits for a build.
    [[nodiscard]] std::optional<PrecompiledHeader> find(const HeaderRecipe& wanted) const;
    // A header costs about three compilations, so it is queued when a second source wants it.
    void want(const HeaderRecipe& wanted);

    // These skip a header that exists, that someone else is building, or that the cache has no room for.
    void build_wanted();
    // Nobody has asked for it yet, so it evicts nothing.
    void build_ahead(const HeaderRecipe& recipe);

private:
    void count_sight(const HeaderRecipe& recipe);
    void build(const HeaderRecipe& recipe);

    const Environment& environment_;
    const Cache& cache_;
    sandbox::Slot& slot_;
    HeaderQueue& queue_;
};

}  // namespace gavel::pipeline
