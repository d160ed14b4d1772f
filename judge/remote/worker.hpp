// A judging machine: it takes jobs from NATS, fetches what its cache lacks, and keeps no data of its own.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "config/settings.hpp"

namespace gavel::remote {

struct WorkerOptions {
    std::string name;
    std::vector<std::string> languages;  // Empty: all that are installed.
};

// Works until `await_stop` returns, however long NATS or the server are away, and then gives its jobs back.
// Throws when the sandbox, or every language, does not work.
void work(const config::Settings& settings, const WorkerOptions& options, const std::function<void()>& await_stop);

}  // namespace gavel::remote
