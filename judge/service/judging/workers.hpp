// The remote workers, as the server last heard of them.
#pragma once

#include <string>
#include <vector>

#include "judge/model/time.hpp"
#include "support/message.hpp"

namespace gavel::service {

class App;

struct Worker {
    std::string name;  // Its host name, unless it was given another.
    std::vector<std::string> languages;
    int slots = 0;
    int busy = 0;
    Time last_seen;
    bool connected = false;  // False once it has left or fallen silent; it stays listed for an hour.
    Message trouble;         // Why it takes no jobs, with the remedy; empty when it does.

    [[nodiscard]] bool working() const { return connected && trouble.empty(); }
};

[[nodiscard]] bool uses_workers(const App& app);

}  // namespace gavel::service
