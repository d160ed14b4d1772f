// How far a new site has been set up.
#pragma once

#include "judge/service/app.hpp"

namespace gavel::service {

struct FirstSteps {
    bool reachable = false;  // From other machines, directly or through a proxy.
    bool has_students = false;
    bool has_own_problem = false;
    bool has_work = false;  // Homework or a contest.
    bool backed_up = false;

    [[nodiscard]] bool done() const { return reachable && has_students && has_own_problem && has_work && backed_up; }
};

[[nodiscard]] FirstSteps first_steps(App& app);

}  // namespace gavel::service
