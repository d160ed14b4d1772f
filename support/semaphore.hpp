// Bounds how many threads do something at once.
#pragma once

#include <condition_variable>
#include <mutex>

namespace gavel {

// Used through std::lock_guard. Unlike std::counting_semaphore, it gives its place back on an exception.
class Semaphore {
public:
    explicit Semaphore(int count) : free_{count} {}

    void lock() {
        std::unique_lock guard{mutex_};
        released_.wait(guard, [&] { return free_ > 0; });
        --free_;
    }

    void unlock() {
        const std::lock_guard guard{mutex_};
        ++free_;
        released_.notify_one();
    }

private:
    std::mutex mutex_;
    std::condition_variable released_;
    int free_;
};

}  // namespace gavel
