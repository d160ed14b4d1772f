// Changing a contest, with word of what that does to its results.
#pragma once

#include <functional>

#include "judge/cli/command.hpp"
#include "judge/service/contests/effects.hpp"

namespace gavel::cli {

inline const Parameter dry_run_parameter{"--dry-run", Parameter::Kind::flag,
                                         "Only show what it would do to the results"};

void print_effect(const service::Effect& effect);

// Prints the effect of the change on the contest ID, and then makes it, unless this is a dry run. Returns whether it
// did.
bool change_contest(Invocation& call, const std::string& id,
                    const std::function<void(service::App&, const Admin&)>& change);

}  // namespace gavel::cli
