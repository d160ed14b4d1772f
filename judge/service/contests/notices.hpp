// What a user is told of on any page: answers and announcements for a student, waiting questions for the staff.
#pragma once

#include <cstddef>
#include <vector>

#include "judge/contest/clarification.hpp"
#include "judge/contest/contest.hpp"
#include "judge/model/user.hpp"
#include "judge/service/app.hpp"

namespace gavel::service {

inline constexpr std::size_t most_notices_of_a_kind = 3;

struct Notices {
    struct Answer {
        contest::Contest work;
        contest::Clarification item;
    };
    struct Waiting {
        contest::Contest work;
        int questions = 0;
    };
    std::vector<Answer> answers;
    std::vector<Waiting> waiting;
};

// The latest of the last two weeks, but for those of the work `except`. She gets the answers to her own questions, and
// the public ones of work that she has entered and that has not closed.
[[nodiscard]] Notices notices_for(App& app, const Viewer& viewer, const ContestId& except = {});

[[nodiscard]] bool has_dismissed(App& app, const Viewer& viewer, const contest::Clarification& item);
// For that user, on every computer, until the answer is edited.
void dismiss_answer(App& app, const User& user, contest::ClarificationId id, Time answered_at);

}  // namespace gavel::service
