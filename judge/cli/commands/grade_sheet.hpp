// The grades of one homework or contest, as a table, JSON or CSV.
#pragma once

#include "judge/cli/command.hpp"
#include "judge/service/classes/grade_sheets.hpp"

namespace gavel::cli {

Exit print_grade_sheet(Invocation& call, const service::GradeSheet& sheet);

}  // namespace gavel::cli
