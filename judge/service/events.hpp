// Tells the parts of one process that something changed.
#pragma once

#include <functional>
#include <list>
#include <memory>
#include <mutex>

#include "judge/store/changes.hpp"

namespace gavel::service {

// A stored change is announced by store::note_change inside its transaction, and arrives here through the
// ChangeWatcher whichever process made it. publish() is for what is not stored, such as progress.
class Events {
public:
    // Called on the publisher's thread, so it must be quick, and must not subscribe or unsubscribe.
    using Listener = std::function<void(const store::Topic&)>;
    // The listener is called until this is destroyed.
    using Subscription = std::shared_ptr<void>;

    [[nodiscard]] Subscription subscribe(Listener listener);
    void publish(const store::Topic& topic);

private:
    std::mutex mutex_;
    std::list<Listener> listeners_;
};

}  // namespace gavel::service
