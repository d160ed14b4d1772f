// What other commands of contests need of one entrant's time.
#pragma once

#include <boost/json/object.hpp>

#include <string>

#include "judge/cli/command.hpp"
#include "judge/contest/contest.hpp"

namespace gavel::cli {

// Its `start` is null until she opens a contest that has own clocks.
[[nodiscard]] boost::json::object time_json(const contest::Contest& contest, const contest::Terms& terms);

// "contest extend" with --user.
Exit extend_one_entrant(Invocation& call, const std::string& name);

}  // namespace gavel::cli
