// Lends out the judging slots, so that no more programs run at once than there are slots.
#pragma once

#include <condition_variable>
#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <set>
#include <vector>

#include "judge/pipeline/pipeline.hpp"

namespace gavel::service {

// Idle work gets a slot only while nothing else waits for one, and background work only while no idle work does.
enum class Urgency { normal, idle, background };

class SlotPool {
public:
    using Lease = std::unique_ptr<pipeline::Pipeline, std::function<void(pipeline::Pipeline*)>>;

    SlotPool(int count, const pipeline::Environment& environment, const pipeline::Fetch& fetch);

    // Waits for a free slot: first come, first served.
    [[nodiscard]] Lease borrow(Urgency urgency = Urgency::normal);
    // Whether more urgent work is waiting, so that long work should give its slot back.
    [[nodiscard]] bool wanted(Urgency holder = Urgency::idle) const;

    // For sharing out one submission's tests.
    [[nodiscard]] pipeline::SpareSlots spares();

    [[nodiscard]] pipeline::HeaderQueue& header_queue() { return *header_queue_; }

private:
    [[nodiscard]] Lease take_free();

    using Ticket = std::pair<Urgency, std::uint64_t>;

    std::shared_ptr<pipeline::HeaderQueue> header_queue_;
    mutable std::mutex mutex_;
    std::condition_variable changed_;
    std::vector<std::unique_ptr<pipeline::Pipeline>> free_;
    std::set<Ticket> waiting_;
    std::uint64_t tickets_ = 0;
};

}  // namespace gavel::service
