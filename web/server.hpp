// The web server.
#pragma once

#include "judge/service/app.hpp"

namespace gavel::web {

// Listens on the configured address, prints it, and returns after SIGTERM or SIGINT. Throws when it cannot listen.
void serve(service::App& app);

}  // namespace gavel::web
