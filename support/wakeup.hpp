// Lets threads sleep until there may be something new to do.
#pragma once

#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <mutex>
#include <stop_token>

namespace gavel {

// Take a mark, look for work, then wait with the mark: a ring in between is not missed.
class Wakeup {
public:
    enum class Mark : std::uint64_t {};

    void ring() {
        const std::lock_guard lock{mutex_};
        ++rings_;
        rung_.notify_all();
    }

    [[nodiscard]] Mark mark() const {
        const std::lock_guard lock{mutex_};
        return Mark{rings_};
    }

    void wait(Mark mark, const std::stop_token& stop, std::chrono::milliseconds at_most) {
        std::unique_lock lock{mutex_};
        rung_.wait_for(lock, stop, at_most, [&] { return Mark{rings_} != mark; });
    }

private:
    mutable std::mutex mutex_;
    std::condition_variable_any rung_;
    std::uint64_t rings_ = 0;
};

// Sleeps for the time, or until asked to stop.
inline void pause_for(std::chrono::milliseconds time, const std::stop_token& stop) {
    Wakeup never;
    never.wait(never.mark(), stop, time);
}

}  // namespace gavel
