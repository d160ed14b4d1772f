// The server's own judging: one thread for each slot, taking from the queue.
#pragma once

#include <stop_token>
#include <thread>

#include "judge/service/app.hpp"
#include "support/wakeup.hpp"

namespace gavel::service {

// Only the holder of the server lock may have one. It tries the sandbox first; while that fails, nothing is judged
// and the app's activity says why. When it is destroyed, each judging under way goes back to the queue after its
// present test.
class LocalJudges {
public:
    explicit LocalJudges(App& app);

private:
    void await_sandbox(const std::stop_token& stop);
    void supervise(const std::stop_token& stop);
    void take_from_queue(const std::stop_token& stop);

    App& app_;
    Wakeup queue_changed_;
    Events::Subscription subscription_;
    std::jthread supervisor_;
};

}  // namespace gavel::service
