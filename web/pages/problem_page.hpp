// A problem's statement beside the form that submits to it.
#pragma once

#include <optional>
#include <string>

#include "judge/service/submissions/submitting.hpp"
#include "web/core/context.hpp"
#include "web/http/request.hpp"
#include "web/http/response.hpp"

namespace gavel::web {

struct ProblemForm {
    service::Draft draft;  // Names the problem and the contest, and holds what was typed.
    std::string input;     // For "run on my input".
    std::string error;
    std::string run_html;              // What a run gave.
    std::string statement;             // The language that was asked for.
    std::optional<SubmissionId> from;  // The submission whose source the editor began with.
    std::string main_file;  // Where that had several files: the name of the editor's text, and the other texts.
    SourceFiles other_files;
};

// Throws Refused when the viewer may not see the problem.
[[nodiscard]] http::Response problem_page(Context& ctx, const ProblemForm& form);

// What the page's form holds when it is posted.
[[nodiscard]] ProblemForm posted_problem_form(const Context& ctx, const http::Request& request);
// Its draft with the uploaded files, or else with all the texts. Throws Refused for files that cannot be taken.
[[nodiscard]] service::Draft draft_to_send(const Context& ctx, const http::Request& request, const ProblemForm& form);

}  // namespace gavel::web
