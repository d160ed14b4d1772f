// The files of a submission, as arguments name them.
#pragma once

#include "judge/cli/command.hpp"
#include "judge/model/source.hpp"

namespace gavel::cli {

inline const Parameter files_parameter{"FILE", Parameter::Kind::list, "The source files, or a folder or zip of them"};

// Under their paths from the folder that holds them all. Standard input, "-", has no name.
[[nodiscard]] SourceFiles files_argument(Invocation& call, std::string_view command);

}  // namespace gavel::cli
