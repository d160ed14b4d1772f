#include "support/work_queue.hpp"

#include <algorithm>

#include "support/log.hpp"

namespace gavel {

void WorkQueue::add(std::string name, std::int64_t priority, Work work) {
    const std::lock_guard lock{mutex_};
    if (const auto earlier = std::ranges::find(waiting_, name, &Item::name); earlier != waiting_.end()) {
        if (earlier->priority >= priority) {
            return;
        }
        waiting_.erase(earlier);
    }
    waiting_.insert(std::ranges::find_if(waiting_, [&](const Item& item) { return item.priority < priority; }),
                    {std::move(name), priority, std::move(work)});
    if (waiting_.size() > capacity_) {
        waiting_.pop_back();
    }
    changed_.notify_one();
}

WorkQueue::Crew WorkQueue::start(int threads) {
    Crew crew(static_cast<std::size_t>(threads));
    for (auto& thread : crew) {
        thread = std::jthread{[this](const std::stop_token& stop) { serve(stop); }};
    }
    return crew;
}

void WorkQueue::serve(const std::stop_token& stop) {
    const auto next = [&] {
        return std::ranges::find_if(waiting_, [&](const Item& item) { return !running_.contains(item.name); });
    };
    std::unique_lock lock{mutex_};
    while (changed_.wait(lock, stop, [&] { return next() != waiting_.end(); }) && !stop.stop_requested()) {
        const auto place = next();
        Item item = std::move(*place);
        waiting_.erase(place);
        running_.insert(item.name);
        lock.unlock();
        try {
            std::exchange(item.work, nullptr)(stop);
        } catch (const std::exception& error) {
            log::warning("{} failed: {}", item.name, error.what());
        }
        lock.lock();
        running_.erase(item.name);
    }
}

}  // namespace gavel
