#include "web/http/worker_pool.hpp"

#include <utility>

namespace gavel::web::http {

bool WorkerPool::full() {
    const std::scoped_lock lock{mutex_};
    return jobs_.size() >= max_waiting_;
}

void WorkerPool::post(std::function<void()> job) {
    {
        const std::scoped_lock lock{mutex_};
        jobs_.push_back(std::move(job));
        if (jobs_.size() > idle_ && threads_.size() < max_threads_) {
            threads_.emplace_back([this](const std::stop_token& stop) { work(stop); });
            ++idle_;
        }
    }
    changed_.notify_one();
}

void WorkerPool::work(const std::stop_token& stop) {
    std::unique_lock lock{mutex_};
    while (changed_.wait(lock, stop, [this] { return !jobs_.empty(); })) {
        auto job = std::move(jobs_.front());
        jobs_.pop_front();
        --idle_;
        lock.unlock();
        std::exchange(job, nullptr)();
        lock.lock();
        ++idle_;
    }
}

}  // namespace gavel::web::http
