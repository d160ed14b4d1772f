// What a program and an interactor say to each other on a sample.
#pragma once

#include <optional>

#include "judge/model/explanation.hpp"
#include "judge/pipeline/explain/lab.hpp"

namespace gavel::pipeline {

// On the first sample that the program fails, or else on the first of all. Empty when there is no sample.
[[nodiscard]] std::optional<Dialogue> overhear_sample(Lab& lab, const Executable& program, const Result& result);

}  // namespace gavel::pipeline
