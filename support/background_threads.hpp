// Work that nobody waits for, except whoever owns what it uses.
#pragma once

#include <chrono>
#include <functional>
#include <future>
#include <mutex>
#include <vector>

namespace gavel {

// Its destructor waits for all of the work.
class BackgroundThreads {
public:
    // The work must catch its own exceptions.
    void start(std::function<void()> work) {
        const std::lock_guard lock{mutex_};
        std::erase_if(running_, [](const std::future<void>& one) {
            return one.wait_for(std::chrono::seconds{0}) == std::future_status::ready;
        });
        running_.push_back(std::async(std::launch::async, std::move(work)));
    }

private:
    std::mutex mutex_;
    std::vector<std::future<void>> running_;
};

}  // namespace gavel
