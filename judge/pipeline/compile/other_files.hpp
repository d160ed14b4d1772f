// The files of a submission besides its main one. They are set aside while the problem adds its own, and then take
// only the names that are still free, so none can stand in for a grader, a driver or a helper.
#pragma once

#include "judge/pipeline/compile/sources.hpp"

namespace gavel::pipeline {

// Leaves the main file alone in `sources`. Beside a problem's `included` files, a student's copy of the driver is not
// the main file, and one that is her only source, or in the driver's way, is named as a submission of one file is.
[[nodiscard]] SourceFiles set_other_files_aside(Sources& sources, const config::Language& language,
                                                const SourceFiles& included, const problems::GraderNames& names);

// Those that would break the build, such as a second `main` or a unit test, are there but are not compiled.
void put_other_files_back(Sources& sources, const config::Language& language, SourceFiles others,
                          const problems::Definition& definition);

}  // namespace gavel::pipeline
