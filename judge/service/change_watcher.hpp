// Publishes stored changes as events, whichever process made them.
#pragma once

#include <thread>

#include "judge/service/app.hpp"

namespace gavel::service {

class ChangeWatcher {
public:
    explicit ChangeWatcher(App& app);

private:
    std::jthread thread_;
};

}  // namespace gavel::service
