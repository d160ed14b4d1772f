#include "judge/service/judging/header_building.hpp"

#include "judge/pipeline/workbench.hpp"
#include "support/log.hpp"
#include "support/wakeup.hpp"

namespace gavel::service {
namespace {

// While a class submits at once, a build would only be interrupted again and again.
constexpr std::chrono::seconds spare_time_period{2};

}  // namespace

void in_spare_time(SlotPool& slots, const std::stop_token& stop, const std::function<void(pipeline::Pipeline&)>& work) {
    for (; !stop.stop_requested(); pause_for(spare_time_period, stop)) {
        try {
            const auto slot = slots.borrow(Urgency::background);
            const sandbox::InterruptibleSlot yielding{
                slot->workbench().slot(), [&] { return stop.stop_requested() || slots.wanted(Urgency::background); }};
            work(*slot);
            return;
        } catch (const sandbox::Interrupted&) {
            continue;
        } catch (const std::exception& error) {
            log::warning("cannot prepare the languages: {}", error.what());
            return;
        }
    }
}

void build_headers_as_needed(const std::stop_token& stop, SlotPool& slots) {
    pipeline::HeaderQueue& queue = slots.header_queue();
    for (bool warm = false; !stop.stop_requested(); pause_for(spare_time_period, stop)) {
        if (queue.first()) {
            in_spare_time(slots, stop, &pipeline::Pipeline::build_wanted_headers);
        } else if (!warm && queue.language_in_use) {
            in_spare_time(slots, stop, &pipeline::Pipeline::warm_up);
            warm = true;
        }
    }
    queue.close();
}

}  // namespace gavel::service
