// Beginners' habits that can be seen in a source, each with the change that cures it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "config/languages.hpp"
#include "judge/model/explanation.hpp"

namespace gavel::pipeline {

// A changed source, and what to tell its author if the change turns out to help.
struct Cure {
    std::string source;
    Remark remark;
    int line = 0;
};

// When a habit shows itself.
enum class Symptom { compiling, running, either };

struct HabitRule;

// Those that the source seems to have. Only trying a cure tells whether it really does.
[[nodiscard]] std::vector<const HabitRule*> habits_in(const std::string& source, const config::Language& language,
                                                      Symptom symptom);

// It names the place on `line` if there is one, or else the first. A cure for compiling moves no line.
[[nodiscard]] std::optional<Cure> cure(const HabitRule& rule, const std::string& source, int line = 0);

// `pattern` is English, with {0}, {1}, ... for the arguments.
[[nodiscard]] Remark habit_remark(std::string_view pattern, std::vector<std::string> arguments);

}  // namespace gavel::pipeline
