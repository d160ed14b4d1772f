// Results as the command line and the API give them.
#pragma once

#include <boost/json/object.hpp>

#include "judge/model/result.hpp"
#include "judge/service/submissions/submissions.hpp"

namespace gavel::service {

[[nodiscard]] boost::json::object result_json(const Result& result);
[[nodiscard]] boost::json::object run_json(const RunResult& run);
// {id, status} and, when it is done, the fields of the result that the view's rights allow.
[[nodiscard]] boost::json::object submission_json(const SubmissionView& view);

}  // namespace gavel::service
