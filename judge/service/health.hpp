// How the judge is doing, for operators.
#pragma once

#include <optional>
#include <string>

#include "judge/model/time.hpp"
#include "judge/service/app.hpp"

namespace gavel::service {

// Why submissions cannot be judged now; empty when they can.
[[nodiscard]] std::optional<std::string> why_not_ready(App& app);
// In Prometheus's text format.
[[nodiscard]] std::string metrics_text(App& app, Time now);

}  // namespace gavel::service
