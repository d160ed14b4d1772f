// Putting a class away at the end of its term, and taking it out again.
#pragma once

#include <vector>

#include "judge/contest/contest.hpp"
#include "judge/service/classes/classes.hpp"

namespace gavel::service {

// Throws Refused for work whose classes are all archived.
void require_not_archived(const contest::Contest& work);

struct ArchivingEffect {
    // Homework that still takes work from someone, and would close. Where it is not yet due, no average holds it.
    std::vector<contest::Contest> closing;
    // Contests and exams that are not over, and homework that has not begun. They keep the class from being archived.
    std::vector<contest::Contest> in_the_way;
    // Those that are not over, and go on for others.
    std::vector<contest::Contest> shared;
    std::vector<contest::Contest> unreleased;  // Homework whose marks students would not get.
};

[[nodiscard]] ArchivingEffect archiving_effect(App& app, const Viewer& viewer, const OwnClass& checked);

// Nothing else is stored, so taking it back lets all go on by its own dates.
void set_archived(App& app, const Viewer& viewer, const OwnClass& checked, bool archived);

}  // namespace gavel::service
