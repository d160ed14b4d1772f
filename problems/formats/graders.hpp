// Code that a package has compiled with each submission, which then has no `main` of its own.
#pragma once

#include <string>
#include <vector>

#include "problems/draft.hpp"

namespace gavel::problems {

// Includes each source with the submissions in its language, and takes no other language. `main` names the file that
// starts the program. A grader may import the submission by one of `submission_names`. None has an extension.
void add_graders(Draft& draft, const std::vector<Entry>& sources, const std::string& main,
                 const std::vector<std::string>& submission_names);

// Files that lie beside every submission without being compiled, such as a grader's header. They come after any grader.
void add_submission_resources(Draft& draft, const std::vector<Entry>& files);

// Whether a solution with this file name could be submitted, given the graders.
[[nodiscard]] bool has_grader_for(const Definition& definition, std::string_view name);

}  // namespace gavel::problems
