#include "judge/service/review/marking.hpp"

#include <algorithm>

#include "judge/service/admin_action.hpp"
#include "judge/service/classes/archiving.hpp"
#include "judge/service/contests/settings.hpp"
#include "judge/store/contests/contests.hpp"
#include "judge/store/contests/entrants.hpp"
#include "judge/store/contests/links.hpp"
#include "judge/store/contests/records.hpp"
#include "judge/store/users.hpp"

namespace gavel::service {
namespace {

Refused nothing_marked_by_hand(const contest::Contest& homework) {
    return bad_input("No share of the grade for {0} is marked by hand. Give it one in its settings.", homework.title);
}

std::optional<double> typed_mark(const std::string& text) {
    const auto mark = typed_number(text, 100);
    if (!text.empty() && (!mark || contest::rounded_grade(*mark) != *mark)) {
        throw bad_input("A mark is a number from 0 to 100 with at most two decimals, not \"{0}\".", text);
    }
    return mark;
}

// Giving the same mark again confirms it for the work that counts now.
void give_mark(App& app, const Viewer& viewer, const contest::Contest& homework, const User& student,
               const std::string& typed) {
    const auto mark = typed_mark(typed);
    const auto grade = contest::grades(store::own_record(app.db(), homework, student)).at(0);
    const store::MarkOrigin origin{.marker = viewer.user ? viewer.user->display_name : "",
                                   .submissions = counted_submissions(grade)};
    if (mark == grade.student.terms.hand_mark &&
        (!mark || store::mark_origins(app.db(), homework.id).at(student.name).submissions == origin.submissions)) {
        return;
    }
    require_not_archived(homework);
    if (mark && homework.hand_share == 0) {
        throw nothing_marked_by_hand(homework);
    }
    as_admin_action(app, viewer, fmt::format("homework mark {} {} --mark \"{}\"", homework.id, student.name, typed),
                    [&] { store::set_mark(app.db(), homework.id, student.id, mark, origin); });
}

CommentableSubmission marked_submission(App& app, const Viewer& viewer, const contest::Contest& homework,
                                        const User& student, SubmissionId id) {
    auto submission = commentable_submission(app, viewer, id);
    if (submission.user != student.id || std::ranges::count(store::contests_of(app.db(), id), homework.id) == 0) {
        throw Refused{no_such_submission(number(id))};
    }
    return submission;
}

}  // namespace

std::vector<std::int64_t> counted_submissions(const contest::Grade& grade) {
    std::vector<std::int64_t> ids;
    for (const auto& mark : grade.marks) {
        if (mark.submission) {
            ids.push_back(*mark.submission);
        }
    }
    std::ranges::sort(ids);
    return ids;
}

std::vector<Marking> markings_of(App& app, const GradeSheet& sheet) {
    using enum Marking::State;
    auto origins = store::mark_origins(app.db(), sheet.work.id);
    std::vector<Marking> markings;
    markings.reserve(sheet.grades.size());
    for (const auto& grade : sheet.grades) {
        auto& marking = markings.emplace_back(Marking{.origin = std::move(origins[grade.student.id])});
        if (grade.awaits_mark()) {
            marking.state = unmarked;
        } else if (grade.by_hand && grade.by_hand->mark) {
            const bool changed = grade.by_hand->needs_mark && marking.origin.submissions != counted_submissions(grade);
            marking.state = changed ? outdated : marked;
        }
    }
    return markings;
}

MarkingProgress progress_of(std::span<const Marking> markings) {
    using enum Marking::State;
    const auto count = [&](Marking::State state) {
        return static_cast<int>(std::ranges::count(markings, state, &Marking::state));
    };
    return {.marked = count(marked), .unmarked = count(unmarked), .outdated = count(outdated)};
}

std::optional<std::size_t> next_to_mark(std::span<const Marking> markings, std::size_t position) {
    for (std::size_t step = 0; step < markings.size(); ++step) {
        if (const std::size_t next = (position + step) % markings.size(); markings[next].is_to_do()) {
            return next;
        }
    }
    return std::nullopt;
}

MarkableHomework markable_homework(App& app, const Viewer& viewer, std::string_view id) {
    auto homework = find_homework(app, viewer, id, Action::answer);
    require_deadline(homework);
    return MarkableHomework{std::move(homework)};
}

std::vector<store::UsedComment> used_comments(App& app, const MarkableHomework& checked) {
    constexpr int most_offered = 100;
    return store::used_comments(app.db(), checked.id, most_offered);
}

void mark_student(App& app, const Viewer& viewer, const MarkableHomework& checked, std::string_view student,
                  const MarkingForm& form) {
    store::Transaction transaction{app.db()};
    const auto homework = markable_homework(app, viewer, checked.id);
    const auto user = store::find_user(app.db(), student);
    if (!user || !store::entrant_status(app.db(), homework.id, user->id)) {
        throw Refused{
            refuse(Refusal::Kind::not_found, "{0} is not in the class {1}.", student, homework.classes.front())};
    }
    for (const auto& [submission, file, line, text] : form.comments) {
        add_comment(app, viewer, marked_submission(app, viewer, homework, *user, submission), file, line, text,
                    &homework);
    }
    // One that a colleague has just deleted is no fault.
    if (const auto submission = form.deleted ? store::commented_submission(app.db(), *form.deleted) : std::nullopt;
        form.deleted && submission) {
        remove_comment(app, marked_submission(app, viewer, homework, *user, *submission), *form.deleted);
    }
    if (form.mark) {
        give_mark(app, viewer, homework, *user, *form.mark);
    }
    transaction.commit();
}

ReleaseEffect release_effect(App& app, const Viewer& viewer, const EditableHomework& checked) {
    const auto sheet = grade_sheet(app, viewer, checked.id);
    const auto is_working = [&](const contest::Grade& grade) {
        return !grade.student.terms.excused && sheet.work.takes_work(grade.student.terms, viewer.now);
    };
    return {.progress = progress_of(markings_of(app, sheet)),
            .comments = store::count_marking_comments(app.db(), checked.id),
            .still_working = static_cast<int>(std::ranges::count_if(sheet.grades, is_working))};
}

void set_marks_released(App& app, const Viewer& viewer, const EditableHomework& checked, bool released) {
    const auto action = fmt::format("homework release {}{}", checked.id, released ? "" : " --take-back");
    as_admin_action(app, viewer, action, [&] {
        auto homework = editable_homework(app, viewer, checked.id);
        // Otherwise a share that is set later would show each mark as it is given.
        if (released && homework.hand_share == 0 && store::count_marking_comments(app.db(), homework.id) == 0) {
            throw nothing_marked_by_hand(homework);
        }
        homework.marks_released = released;
        store::save_contest(app.db(), homework, viewer.now);
        store::hold_marking_comments(app.db(), homework.id, !released);
    });
}

}  // namespace gavel::service
