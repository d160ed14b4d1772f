#include "judge/service/classes/help.hpp"

#include <map>
#include <set>

#include "judge/service/contests/directory.hpp"
#include "judge/store/contests/entrants.hpp"
#include "judge/store/contests/records.hpp"
#include "judge/store/users.hpp"

namespace gavel::service {
namespace {

// A class is far below this; a large contest's latest tries stand for the rest.
constexpr std::size_t most_tries_explained = 300;

// An input, and the output for it.
using Symptom = std::pair<std::string, std::string>;

Symptom symptom_of(const std::optional<Explanation>& explanation) {
    return explanation && explanation->example ? Symptom{explanation->example->input, explanation->example->output}
                                               : Symptom{};
}

std::string cause_of(const SubmissionView& view, const std::optional<Explanation>& explanation) {
    if (explanation && explanation->cause == Cause::wrong_output) {
        const auto [input, output] = symptom_of(explanation);
        return fmt::format("{} {}{}", input.size(), input, output);
    }
    if (explanation) {
        // All habits share one cause, and only their sentences tell them apart.
        return explanation->cause == Cause::habit ? explanation->sentences.front().pattern
                                                  : std::string{name_of(explanation->cause)};
    }
    const auto& tests = view.result.tests;
    const auto failed = std::ranges::find_if(tests, [](const auto& test) { return test.verdict != Verdict::accepted; });
    return fmt::format("{} {}", code_of(view.result.verdict), failed == tests.end() ? "" : failed->name);
}

// Those who have left the class keep their results, but get no more help.
std::set<std::string> present_students(App& app, const contest::Contest& work) {
    const auto named = store::named_entrants(app.db(), work.id);
    std::set<std::string> names{named.begin(), named.end()};
    for (const ClassId& id : work.classes) {
        for (const User& member : store::members_of(app.db(), id)) {
            if (member.role_in(id) == Role::student && !member.disabled) {
                names.insert(member.name);
            }
        }
    }
    return names;
}

void group_mistakes(App& app, const Viewer& viewer, std::vector<Struggle> struggles, HelpNeeded& help) {
    std::ranges::sort(struggles, std::greater{}, [](const Struggle& each) { return each.mark.latest; });
    struggles.resize(std::min(struggles.size(), most_tries_explained));
    std::map<std::pair<std::size_t, std::string>, std::map<Symptom, SharedFailure>> by_cause;
    for (auto& struggle : struggles) {
        auto view = unless_refused(
            [&] { return view_submission(app, viewer, SubmissionId{struggle.mark.latest.value_or(0)}); });
        if (!view || !view->submission.verdict || view->submission.verdict == Verdict::judge_error) {
            continue;
        }
        auto explained = view_explanation(app, viewer, *view);
        help.unexplained += explained.status == ExplanationStatus::pending ? 1 : 0;
        auto& failure =
            by_cause[{struggle.problem, cause_of(*view, explained.explanation)}][symptom_of(explained.explanation)];
        // The earliest stands for them all, so that the page holds still while more arrive.
        failure.sample = std::move(*view);
        failure.explanation = std::move(explained);
        failure.struggles.push_back(std::move(struggle));
    }
    for (auto& [cause, by_symptom] : by_cause) {
        SharedMistake& mistake = help.mistakes.emplace_back();
        for (auto& [symptom, failure] : by_symptom) {
            mistake.students += failure.struggles.size();
            mistake.failures.push_back(std::move(failure));
        }
        std::ranges::stable_sort(mistake.failures, std::greater{},
                                 [](const auto& each) { return each.struggles.size(); });
    }
    std::ranges::stable_sort(help.mistakes, std::greater{}, &SharedMistake::students);
}

}  // namespace

HelpNeeded who_needs_help(App& app, const Viewer& viewer, std::string_view id) {
    const store::Transaction snapshot{app.db(), store::Transaction::Mode::read};
    HelpNeeded help{.work = find_work(app, viewer, id, Action::see_all_work)};
    std::vector<Struggle> struggles;
    const bool of_classes = !help.work.open && !help.work.classes.empty();
    const auto present = present_students(app, help.work);
    for (const auto& grade : contest::grades(store::load_record(app.db(), help.work))) {
        const auto& student = grade.student;
        const auto& marks = grade.marks;
        if (student.ghost || student.status == contest::EntrantStatus::disqualified || !grade.owed ||
            (of_classes && !student.is_team() && !present.contains(student.id))) {
            continue;
        }
        const auto last = std::ranges::max_element(marks, {}, &contest::Mark::latest);
        if (last == marks.end() || last->tries == 0) {
            help.not_started.push_back(student);
        }
        help.finished += std::ranges::all_of(marks, &contest::Mark::solved) ? 1 : 0;
        for (std::size_t problem = 0; problem < marks.size(); ++problem) {
            if (const auto& mark = marks[problem]; !mark.solved && mark.tries > mark.pending) {
                struggles.push_back({student, problem, mark});
                if (&mark == &*last) {
                    help.stuck.push_back(struggles.back());
                }
            }
        }
    }
    std::ranges::sort(help.not_started, {}, &contest::Entrant::id);
    std::ranges::sort(help.stuck, {}, [](const Struggle& each) { return each.mark.first_try; });
    group_mistakes(app, viewer, std::move(struggles), help);
    return help;
}

}  // namespace gavel::service
