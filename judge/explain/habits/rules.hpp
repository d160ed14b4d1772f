// Beginners' habits that can be seen in a source, each with the change that fixes it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "config/languages.hpp"
#include "judge/explain/text/diagnosis.hpp"

namespace gavel::explain {

// A changed source, and what to tell its author if the change turns out to help.
struct Fix {
    std::string source;
    Diagnosis diagnosis;
};

// When a habit shows itself.
enum class Stage { compiling, running, either };

struct HabitRule;

// Those that the source seems to have. Only trying a fix tells whether it really does.
[[nodiscard]] std::vector<const HabitRule*> habits_in(const std::string& source, const config::Language& language,
                                                      Stage stage);

// It names the place on `line` if there is one, or else the first. A fix for compiling moves no line.
[[nodiscard]] std::optional<Fix> fix(const HabitRule& rule, const std::string& source, int line = 0);

}  // namespace gavel::explain
