// Questions, answers and announcements, in a contest or a homework. Each change is published as
// store::topic::clarifications(id).
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "judge/contest/clarification.hpp"
#include "judge/contest/contest.hpp"
#include "judge/model/user.hpp"
#include "judge/service/app.hpp"
#include "support/refusal.hpp"

namespace gavel::service {

inline constexpr std::size_t max_clarification_bytes = 8192;

// Then she can neither read nor ask the questions of this work.
[[nodiscard]] bool sits_another_exam(App& app, const Viewer& viewer, const contest::Contest& work);

// The public ones and the viewer's own, or all for an admin; the latest question or answer first.
// Only admins learn who else asked. One who is sitting an exam gets only the exam's, since a question can hold code.
[[nodiscard]] std::vector<contest::Clarification> list_clarifications(App& app, const Viewer& viewer,
                                                                      std::string_view id);

// A contest takes them until its end. Homework always does: a grade is worth a question too.
[[nodiscard]] bool takes_questions(const contest::Contest& work, Time now);

// By a user who may take part. `problem` is a label, a problem's id, or empty for a general question.
contest::ClarificationId ask_clarification(App& app, const Viewer& viewer, std::string_view id,
                                           std::string_view problem, std::string_view question);

// A contest or homework in which the viewer may answer and announce.
class AnswerableWork : public contest::Contest {
    explicit AnswerableWork(contest::Contest checked) : Contest{std::move(checked)} {}
    friend AnswerableWork answerable_work(App& app, const Viewer& viewer, std::string_view id);
};

[[nodiscard]] AnswerableWork answerable_work(App& app, const Viewer& viewer, std::string_view id);

// Answering again replaces the answer, or an announcement's text.
void answer_clarification(App& app, const Viewer& admin, const AnswerableWork& checked,
                          contest::ClarificationId clarification, std::string_view answer, bool is_public);
// One about a problem is held back until the start, and outside an entrant's own time.
contest::ClarificationId announce(App& app, const Viewer& admin, const AnswerableWork& checked,
                                  std::string_view problem, std::string_view text);

}  // namespace gavel::service
