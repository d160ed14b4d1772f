// How the judge is doing, for operators.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "judge/model/time.hpp"
#include "judge/service/app.hpp"

namespace gavel::service {

// Sets or, when empty, clears what is wrong with one part of the server. A change goes to the log and to doctor.
void report_trouble(App& app, Part part, const std::optional<Message>& trouble);
// All that an admin should see to, each with its remedy. It includes the cause of an outage.
[[nodiscard]] std::vector<Message> troubles(App& app);
// For a server that starts: what an earlier one left for doctor no longer holds.
void forget_troubles(const config::Settings& settings);
// Those of the server that is running on the data directory, a line each, for another process. Nothing without one.
[[nodiscard]] std::optional<Message> troubles_of_server(const config::Settings& settings);

// Why the server is of no use now; empty when it is. One that waits for workers still takes submissions.
[[nodiscard]] std::optional<Message> why_not_ready(App& app);
// In Prometheus's text format.
[[nodiscard]] std::string metrics_text(App& app, Time now);

}  // namespace gavel::service
