// The server's side of judging on workers: it moves judgings from SQLite's queue to JetStream as slots fall free.
#pragma once

#include <memory>
#include <thread>

#include "judge/service/app.hpp"

namespace gavel::remote {

// Only the holder of the server lock may have one, made after its LocalJudges. It keeps trying while NATS is away,
// and reports that, like any lack of workers, as a trouble.
class Dispatcher {
public:
    explicit Dispatcher(service::App& app);

private:
    std::jthread thread_;
};

}  // namespace gavel::remote
