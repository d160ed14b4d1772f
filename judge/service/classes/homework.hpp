// Setting homework and changing it, at any time. It is stored as a contest of the kind `homework`, and shares its
// topics.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "judge/contest/contest.hpp"
#include "judge/model/permissions.hpp"
#include "judge/service/app.hpp"
#include "judge/service/classes/classes.hpp"
#include "judge/service/setting.hpp"
#include "support/refusal.hpp"

namespace gavel::service {

// As typed, in a form or as flags. What is not set keeps its value or its default.
struct HomeworkForm {
    std::optional<std::string> title;
    std::optional<std::string> description;  // In Markdown.
    std::optional<std::string> problems;     // As in ContestForm.
    std::vector<ProblemId> hidden_copies;
    std::optional<std::string> start;         // Empty: now.
    std::optional<std::string> due;           // See dates::parse_deadline().
    std::optional<std::string> late_until;    // Empty: no late work.
    std::optional<std::string> late_penalty;  // In percent.
    std::optional<bool> partial;              // Whether passing some tests earns part of the score.
    std::optional<std::string> feedback;
    std::optional<std::string> languages;   // Empty: all.
    std::optional<std::string> hand_share;  // In percent.
    std::optional<std::string> weight;      // In the term's average.
};

[[nodiscard]] const SettingTable<HomeworkForm, contest::Contest>& homework_settings();

// One that the viewer may see, and to which they may do that. Until its start only the class's staff see it.
[[nodiscard]] contest::Contest find_homework(App& app, const Viewer& viewer, std::string_view id,
                                             std::optional<Action> action = {});
// Of one class or of all that the viewer may see; the earliest due first.
[[nodiscard]] std::vector<contest::Contest> list_homework(App& app, const Viewer& viewer,
                                                          const std::optional<ClassId>& of = {});

// One of a class that the viewer teaches.
class EditableHomework : public contest::Contest {
    explicit EditableHomework(contest::Contest checked) : Contest{std::move(checked)} {}
    friend EditableHomework editable_homework(App& app, const Viewer& viewer, std::string_view id);
};

[[nodiscard]] EditableHomework editable_homework(App& app, const Viewer& viewer, std::string_view id);

// The first and the last step of creating homework or a ladder, inside the caller's transaction.
[[nodiscard]] contest::Contest new_homework(App& app, const Viewer& viewer, std::string_view id,
                                            const TaughtClass& checked);
contest::Contest store_homework(App& app, const contest::Contest& homework, Time now);

// An empty id is made from the class's name and a number.
contest::Contest create_homework(App& app, const Viewer& viewer, std::string_view id, const TaughtClass& checked,
                                 const HomeworkForm& form);
contest::Contest edit_homework(App& app, const Viewer& viewer, const EditableHomework& checked,
                               const HomeworkForm& changes);
// Its submissions stay, for their authors and its staff.
void delete_homework(App& app, const Viewer& viewer, const EditableHomework& checked);

// Copies them to a class, without extensions or grades. `shift` is typed, as "7d" or "-1d", and moves every date.
// Homework that the class already has is a conflict, unless it is wanted `again`.
std::vector<contest::Contest> copy_homework(App& app, const Viewer& viewer, const std::vector<std::string>& ids,
                                            const TaughtClass& checked, std::string_view shift, bool again = false);

// What applies to one student, as typed. What is not set stays, and what is empty is taken back.
struct TermsForm {
    std::optional<std::string> due;    // An extension.
    std::optional<std::string> grade;  // Out of 100, in place of the earned one.
    std::optional<std::string> note;   // The student sees it.
    std::optional<bool> excused;       // Unless it is set, giving a grade ends an excuse.
};

// Throws Refused for a ladder.
void require_deadline(const contest::Contest& homework);

// The form's grade, excuse and note, which mean the same in any work.
void apply_grade_terms(contest::Terms& terms, const TermsForm& form);
// The change as the record of actions has it, without the command's first word.
[[nodiscard]] std::string terms_action(std::string_view work, std::string_view student, const TermsForm& form);

void set_student_terms(App& app, const Viewer& viewer, const EditableHomework& checked, std::string_view student,
                       const TermsForm& form);

}  // namespace gavel::service
