// Who needs help with a homework or in a contest, and which students need the same help.
#pragma once

#include <vector>

#include "judge/contest/grades.hpp"
#include "judge/service/explain/explanations.hpp"

namespace gavel::service {

// A student's work on a problem that they have tried and not solved.
struct Struggle {
    contest::Entrant student;
    std::size_t problem = 0;  // A position in Contest::problems.
    contest::Mark mark;
};

// Students whose latest tries give the same output for the same input, or have no input to show.
struct SharedFailure {
    std::vector<Struggle> struggles;
    SubmissionView sample;  // One of those tries.
    ExplanationView explanation;
};

// Failures with one cause. A wrong answer whose cause is not known stands by itself.
struct SharedMistake {
    std::vector<SharedFailure> failures;  // Those of the most students first.
    std::size_t students = 0;
};

struct HelpNeeded {
    contest::Contest work;
    std::vector<contest::Entrant> not_started;
    std::vector<Struggle> stuck;          // On the problem that each tried last; the longest first.
    std::vector<SharedMistake> mistakes;  // Those of the most students first.
    int finished = 0;                     // Students who have solved everything.
    int unexplained = 0;                  // Tries whose explanations have been asked for.
};

// For the staff of its class.
[[nodiscard]] HelpNeeded who_needs_help(App& app, const Viewer& viewer, std::string_view id);

}  // namespace gavel::service
