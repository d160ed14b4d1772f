#include "judge/service/contests/clarifications.hpp"

#include <boost/algorithm/string.hpp>

#include <algorithm>

#include "judge/model/permissions.hpp"
#include "judge/service/access.hpp"
#include "judge/service/admin_action.hpp"
#include "judge/service/contests/admission.hpp"
#include "judge/service/contests/directory.hpp"
#include "judge/store/contests/clarifications.hpp"
#include "support/text.hpp"

namespace gavel::service {
namespace {

std::string checked_message(std::string_view typed) {
    auto text = boost::trim_copy(valid_utf8(typed));
    boost::replace_all(text, "\r\n", "\n");
    if (text.empty()) {
        throw bad_input("The text is empty.");
    }
    if (text.size() > max_clarification_bytes) {
        throw Refused{refuse(Refusal::Kind::too_large, "The text is longer than the limit of {0} KB.",
                             ByteSize{max_clarification_bytes}.in_kib())};
    }
    return text;
}

ProblemId problem_meant(const contest::Contest& contest, std::string_view typed) {
    if (typed.empty()) {
        return {};
    }
    const auto position = contest.position_named(typed);
    if (!position) {
        throw bad_input("The contest {0} has no problem {1}.", contest.id, typed);
    }
    return contest.problems[*position].id;
}

}  // namespace

bool sits_another_exam(App& app, const Viewer& viewer, const contest::Contest& work) {
    const auto calendar = calendar_of(app);
    const auto* exam = exam_under_way(app, *calendar, viewer);
    return exam != nullptr && exam->id != work.id;
}

std::vector<contest::Clarification> list_clarifications(App& app, const Viewer& viewer, std::string_view id) {
    const auto contest = find_work(app, viewer, id);
    auto listed = store::clarifications_of(app.db(), contest.id, may(viewer, Action::answer, contest),
                                           viewer.user ? std::optional{viewer.user->id} : std::nullopt);
    const WorkRights rights = rights_to(app, viewer, contest);
    if (!rights.titles) {
        std::erase_if(listed, [](auto& clarification) { return !clarification.problem.empty(); });
    }
    if (!rights.board || (!listed.empty() && sits_another_exam(app, viewer, contest))) {
        listed.clear();
    }
    return listed;
}

bool takes_questions(const contest::Contest& work, Time now) {
    return work.is_homework() || !work.is_over(now);
}

contest::ClarificationId ask_clarification(App& app, const Viewer& viewer, std::string_view id,
                                           std::string_view problem, std::string_view question) {
    constexpr int most_unanswered = 20;
    store::Transaction transaction{app.db()};
    const auto contest = find_work(app, viewer, id);
    if (!viewer.user) {
        throw Refused{refuse(Refusal::Kind::unauthenticated, "Log in first.")};
    }
    if (!rights_to(app, viewer, contest).participation) {
        throw not_admitted();
    }
    if (!takes_questions(contest, viewer.now)) {
        throw Refused{refuse(Refusal::Kind::conflict, "The contest is over.")};
    }
    if (sits_another_exam(app, viewer, contest)) {
        throw Refused{refuse(Refusal::Kind::conflict, "During an exam you can ask only about the exam.")};
    }
    if (store::count_unanswered(app.db(), contest.id, viewer.user->id) >= most_unanswered) {
        throw Refused{
            refuse(Refusal::Kind::conflict, "You have {0} questions that wait for an answer.", most_unanswered)};
    }
    const auto asked = store::insert_clarification(
        app.db(), contest.id,
        {.problem = problem_meant(contest, problem), .question = checked_message(question), .asked_at = viewer.now},
        viewer.user->id);
    transaction.commit();
    return asked;
}

AnswerableWork answerable_work(App& app, const Viewer& viewer, std::string_view id) {
    return AnswerableWork{find_work(app, viewer, id, Action::answer)};
}

void answer_clarification(App& app, const Viewer& admin, const AnswerableWork& checked,
                          contest::ClarificationId clarification, std::string_view answer, bool is_public) {
    const auto action =
        fmt::format("contest answer {} {}{}", checked.id, number(clarification), is_public ? " --public" : "");
    as_admin_action(app, admin, action, [&] {
        if (!store::set_answer(app.db(), answerable_work(app, admin, checked.id).id, clarification,
                               checked_message(answer), is_public, admin.now)) {
            throw Refused{refuse(Refusal::Kind::not_found, "There is no question {0}.", number(clarification))};
        }
    });
}

contest::ClarificationId announce(App& app, const Viewer& admin, const AnswerableWork& checked,
                                  std::string_view problem, std::string_view text) {
    return as_admin_action(app, admin, fmt::format("contest announce {}", checked.id), [&] {
        const auto contest = answerable_work(app, admin, checked.id);
        return store::insert_clarification(app.db(), contest.id,
                                           {.problem = problem_meant(contest, problem),
                                            .asked_at = admin.now,
                                            .answer = checked_message(text),
                                            .answered_at = admin.now,
                                            .is_public = true},
                                           std::nullopt);
    });
}

}  // namespace gavel::service
