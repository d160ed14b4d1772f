// Tells an operator, in words, what keeps workers from judging.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "judge/service/app.hpp"
#include "judge/service/judging/workers.hpp"

namespace gavel::remote {

[[nodiscard]] Message cannot_use_nats(const config::Nats& settings, std::string_view cause);

// Empty when there is a worker, every connected one works, and each offered language has a slot somewhere.
[[nodiscard]] std::optional<Message> shortages(service::App& app, const std::vector<service::Worker>& workers);

}  // namespace gavel::remote
