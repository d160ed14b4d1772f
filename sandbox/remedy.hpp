// Why a host refuses the sandbox, and what its admin can do.
#pragma once

#include <string>
#include <string_view>

#include "sandbox/host_facts.hpp"

namespace gavel::sandbox {

// Sentences for each restriction that is in the way, or general advice when none shows. It advises nothing that is
// already in force. `failure` is the helper's own message, which names the step that failed and the error.
[[nodiscard]] std::string remedy_for(const HostFacts& host, std::string_view failure);

}  // namespace gavel::sandbox
