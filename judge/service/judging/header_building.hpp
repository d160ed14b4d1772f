// Builds precompiled headers in a pool's slots, while nothing else wants them.
#pragma once

#include <functional>
#include <stop_token>

#include "judge/service/slot_pool.hpp"

namespace gavel::service {

// Any other work interrupts it, and it begins again after a pause. It returns once `work` has run through, has failed,
// which is logged, or is asked to stop.
void in_spare_time(SlotPool& slots, const std::stop_token& stop, const std::function<void(pipeline::Pipeline&)>& work);

// Until asked to stop: those that sources ask for, and all listed ones once a user has sent a source that could use
// one. So a site that never sees such a language spends neither time nor disk on them.
void build_headers_as_needed(const std::stop_token& stop, SlotPool& slots);

}  // namespace gavel::service
