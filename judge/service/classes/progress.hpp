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
    std::optional<double> average;  // As on its grade sheet or, while that has none, of the scores so far.
    bool is_average_so_far = false;
};

// For its staff. Not for a ladder, whose problems count wherever they were solved.
[[nodiscard]] ClassProgress class_progress(App& app, const Viewer& viewer, const contest::Contest& homework);

}  // namespace gavel::service
