// A submission's files on its page.
#pragma once

#include "judge/model/source.hpp"
#include "web/core/context.hpp"
#include "web/view/template.hpp"

namespace gavel::web {

// For the partial submissions/files: numbered lines, which the script `source` highlights. The main file is first.
// `anchor_start` begins the id of each line, on a page with several submissions.
[[nodiscard]] Data source_data(const Context& ctx, SubmissionId id, const Source& source,
                               std::string_view anchor_start = "");

// The id of a line there: L12 in the main file, and L12-2 in the second of the others.
[[nodiscard]] std::string line_anchor(const Source& source, const std::string& file, int line);

}  // namespace gavel::web
