#include "judge/service/judging/workers.hpp"

#include <algorithm>

#include "judge/service/app.hpp"

namespace gavel::service {

bool uses_workers(const App& app) {
    return !app.settings.nats.url.empty();
}

}  // namespace gavel::service
