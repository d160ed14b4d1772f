// The option --for, with which commands print grades for Canvas or Moodle.
#pragma once

#include <string_view>

#include "judge/cli/command.hpp"

namespace gavel::cli {

inline const Parameter platform_parameter{"--for", Parameter::Kind::optional,
                                          "Print CSV for the grade import of canvas or moodle", "PLATFORM"};

// An empty `work` is the whole term. What the file lacks goes to stderr.
Exit print_for_platform(Invocation& call, std::string_view class_id, std::string_view work = {});

}  // namespace gavel::cli
