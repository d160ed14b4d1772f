// A bounded set of threads with a bounded queue.
#pragma once

#include <condition_variable>
#include <cstddef>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace gavel::web::http {

// Threads start when they are first needed, so an idle server has none.
class WorkerPool {
public:
    WorkerPool(std::size_t max_threads, std::size_t max_waiting)
        : max_threads_{max_threads}, max_waiting_{max_waiting} {}

    [[nodiscard]] bool full();
    // Takes the job even when full. The job must not throw.
    void post(std::function<void()> job);

private:
    void work(const std::stop_token& stop);

    std::size_t max_threads_;
    std::size_t max_waiting_;
    std::mutex mutex_;
    std::condition_variable_any changed_;
    std::deque<std::function<void()>> jobs_;
    std::size_t idle_ = 0;
    std::vector<std::jthread> threads_;  // Last, so that they are joined first.
};

}  // namespace gavel::web::http
