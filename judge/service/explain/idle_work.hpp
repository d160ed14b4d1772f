// The server's threads for explanations, drawings and hardening.
#pragma once

#include <atomic>
#include <thread>
#include <vector>

#include "judge/service/app.hpp"

namespace gavel::service {

class IdleWork {
public:
    explicit IdleWork(App& app);

private:
    void explain_backlog(const std::stop_token& stop);

    App& app_;
    std::atomic<bool> problems_changed_{true};
    Events::Subscription subscription_;
    std::vector<std::jthread> threads_;
};

}  // namespace gavel::service
