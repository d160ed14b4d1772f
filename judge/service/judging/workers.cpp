#include "judge/service/judging/workers.hpp"

#include <algorithm>

#include "judge/service/app.hpp"

namespace gavel::service {
namespace {

struct WorkerList {
    std::mutex mutex;
    std::vector<Worker> workers;
};

}  // namespace

bool uses_workers(const App& app) {
    return !app.settings.nats.url.empty();
}

std::vector<Worker> list_workers(App& app) {
    auto& list = app.state<WorkerList>();
    const std::lock_guard lock{list.mutex};
    return list.workers;
}

void set_workers(App& app, std::vector<Worker> workers) {
    std::ranges::sort(workers, {}, &Worker::name);
    auto& list = app.state<WorkerList>();
    const std::lock_guard lock{list.mutex};
    list.workers = std::move(workers);
}

}  // namespace gavel::service
