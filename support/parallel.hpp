// Runs a loop on several threads.
#pragma once

#include <atomic>
#include <cstddef>
#include <future>
#include <vector>

namespace gavel {

// Calls `work(i)` for each i below `count`, starting them in order. After an exception no more are started, and it
// is thrown here once the others have ended.
template <typename Work>
void for_each_index(std::size_t count, int threads, const Work& work) {
    std::atomic<std::size_t> next{0};
    std::vector<std::future<void>> loops;
    for (std::size_t thread = 0; thread < count && (thread == 0 || thread < static_cast<std::size_t>(threads));
         ++thread) {
        loops.push_back(std::async(std::launch::async, [&] {
            try {
                for (std::size_t i = next++; i < count; i = next++) {
                    work(i);
                }
            } catch (...) {
                next = count;
                throw;
            }
        }));
    }
    for (auto& loop : loops) {
        loop.get();
    }
}

}  // namespace gavel
