// A problem's languages, starter code, data files and word rules.
#pragma once

#include <map>
#include <string>

#include "judge/service/problems/problem_editing.hpp"

namespace gavel::service {

// For people, by its ICPC code: "Python 3".
[[nodiscard]] std::string name_of_language_code(const App& app, const std::string& code);
// Those that the problem names, with commas between them.
[[nodiscard]] std::string language_names(const App& app, const problems::Definition& definition);
// `language` is an id. Empty when there is none for it.
[[nodiscard]] std::string starter_code(App& app, const Task& task, std::string_view language);

// Blank starter code is not stored.
struct ExerciseFiles {
    std::map<std::string, std::optional<Hash>> starters;  // By ICPC code.
    std::map<std::string, Hash> data_files;
};

// Both throw Refused. Call the first before revise_problem().
[[nodiscard]] ExerciseFiles store_exercise_files(App& app, const ProblemEdit& edit, Time now);
void edit_exercise(App& app, Task& task, const ProblemEdit& edit, const ExerciseFiles& stored);

}  // namespace gavel::service
