// How far a class has come with one homework.
#pragma once

#include <optional>

#include "judge/contest/contest.hpp"
#include "judge/model/user.hpp"
#include "judge/service/app.hpp"

namespace gavel::service {

// Of the students who owe it.
struct ClassProgress {
    int done = 0;  // With every problem solved, or a grade from the teacher.
    int started = 0;
    int not_started = 0;
    int to_mark = 0;
    std::optional<double> average;
    // The grades as on its sheet or, while that has no average, what is known so far.
    enum class AverageOf { grades, scores_so_far, tests } average_of = AverageOf::grades;
};

// For its staff. Not for a ladder, whose problems count wherever they were solved.
[[nodiscard]] ClassProgress class_progress(App& app, const Viewer& viewer, const contest::Contest& homework);

}  // namespace gavel::service
