#include "judge/service/events.hpp"

namespace gavel::service {

Events::Subscription Events::subscribe(Listener listener) {
    const std::lock_guard lock{mutex_};
    const auto entry = listeners_.insert(listeners_.end(), std::move(listener));
    return {this, [entry](Events* events) {
                const std::lock_guard removing{events->mutex_};
                events->listeners_.erase(entry);
            }};
}

void Events::publish(const store::Topic& topic) {
    const std::lock_guard lock{mutex_};
    for (const Listener& listener : listeners_) {
        listener(topic);
    }
}

}  // namespace gavel::service
