// The command line: parses it and runs one command.
#pragma once

#include <functional>

#include "judge/service/app.hpp"

namespace gavel::cli {

// Serves HTTP until the process is told to stop.
using WebServer = std::function<void(service::App&)>;

// Returns the exit status.
[[nodiscard]] int run(int argc, char** argv, const WebServer& serve_web);

}  // namespace gavel::cli
