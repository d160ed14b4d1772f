// Explains a compile error. A hint is given only after the change that it names has been seen to compile.
#pragma once

#include "judge/model/explanation.hpp"
#include "judge/pipeline/explain/lab.hpp"

namespace gavel::pipeline {

// Gives the first error alone when the time runs out.
[[nodiscard]] Explanation explain_compile_error(Lab& lab, const std::vector<config::Language>& languages,
                                                const Source& source, std::string_view log);

}  // namespace gavel::pipeline
