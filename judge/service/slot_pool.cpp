#include "judge/service/slot_pool.hpp"

#include "judge/pipeline/compile/header_queue.hpp"

namespace gavel::service {

SlotPool::SlotPool(int count, const pipeline::Environment& environment, const pipeline::Fetch& fetch)
    : header_queue_{std::make_shared<pipeline::HeaderQueue>()} {
    for (int i = 0; i < count; ++i) {
        free_.push_back(std::make_unique<pipeline::Pipeline>(environment, fetch, header_queue_));
    }
}

SlotPool::Lease SlotPool::borrow(Urgency urgency) {
    std::unique_lock lock{mutex_};
    const auto ticket = waiting_.emplace(urgency, tickets_++).first;
    changed_.wait(lock, [&] { return !free_.empty() && ticket == waiting_.begin(); });
    waiting_.erase(ticket);
    return take_free();
}

SlotPool::Lease SlotPool::take_free() {
    Lease lease{free_.back().release(), [this](pipeline::Pipeline* slot) {
                    const std::lock_guard returning{mutex_};
                    free_.emplace_back(slot);
                    changed_.notify_all();
                }};
    free_.pop_back();
    changed_.notify_all();
    return lease;
}

pipeline::SpareSlots SlotPool::spares() {
    return {
        .borrow =
            [this] {
                const std::lock_guard lock{mutex_};
                return std::shared_ptr<pipeline::Pipeline>{free_.empty() || !waiting_.empty() ? Lease{} : take_free()};
            },
        .wanted = [this] { return wanted(); }};
}

bool SlotPool::wanted(Urgency holder) const {
    const std::lock_guard lock{mutex_};
    return free_.empty() && !waiting_.empty() && waiting_.begin()->first < holder;
}

}  // namespace gavel::service
