// Results and explanations in a terminal. Each takes the JSON that --json prints and that the API gives.
#pragma once

#include <boost/json/value.hpp>

#include "judge/cli/command.hpp"
#include "judge/model/source.hpp"
#include "judge/model/verdict.hpp"

namespace gavel::cli {

void print_result(const boost::json::object& result);
void print_explanation(const boost::json::value& explanation, const Source& source);

[[nodiscard]] Exit exit_for(Verdict verdict);

}  // namespace gavel::cli
