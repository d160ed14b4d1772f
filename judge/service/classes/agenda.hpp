// What a member of classes finds on her home page. Archived classes have no part in it.
#pragma once

#include <optional>
#include <vector>

#include "judge/contest/contest.hpp"
#include "judge/service/classes/classes.hpp"

namespace gavel::service {

struct RecentGrade {
    contest::Contest work;
    ClassId class_id;
    Time due;
    std::optional<double> score;  // Empty while it awaits the teacher's mark.
};

// Each list of work has the soonest first, by the viewer's own deadline.
struct Agenda {
    std::vector<Class> classes;
    std::vector<contest::Contest> to_do;    // Homework with problems left, and exams and contests that are not over.
    std::vector<contest::Contest> late;     // Homework with problems left that is past due, and still counts.
    std::vector<contest::Contest> ladders;  // With problems left.
    std::vector<contest::Contest> done;     // Not yet due, but finished or excused.
    std::vector<RecentGrade> grades;        // The latest first.
    // For staff: what runs in their classes, and what has questions or marks waiting.
    std::vector<contest::Contest> overseen;
};

// Empty for a visitor, and for one who is in no class that runs.
[[nodiscard]] std::optional<Agenda> agenda_of(App& app, const Viewer& viewer);

}  // namespace gavel::service
