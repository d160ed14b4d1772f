// Marking homework by hand, and releasing the marks. contest::grades() works out what a mark is worth.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "judge/service/classes/grade_sheets.hpp"
#include "judge/service/classes/homework.hpp"
#include "judge/service/review/comments.hpp"
#include "judge/store/marks.hpp"

namespace gavel::service {

// How far one student's marking has come.
struct Marking {
    // An `outdated` mark still counts, but other submissions count now than when it was given.
    enum class State { not_needed, unmarked, outdated, marked };

    State state = State::not_needed;
    store::MarkOrigin origin;

    [[nodiscard]] bool is_to_do() const { return state == State::unmarked || state == State::outdated; }
};

struct MarkingProgress {
    int marked = 0;
    int unmarked = 0;
    int outdated = 0;

    [[nodiscard]] int total() const { return marked + unmarked + outdated; }
};

// In the order of the sheet's grades.
[[nodiscard]] std::vector<Marking> markings_of(App& app, const GradeSheet& sheet);
[[nodiscard]] MarkingProgress progress_of(std::span<const Marking> markings);
// The first that is to do from `position` on, going round to the start.
[[nodiscard]] std::optional<std::size_t> next_to_mark(std::span<const Marking> markings, std::size_t position);

// The one for each problem, in ascending order.
[[nodiscard]] std::vector<std::int64_t> counted_submissions(const contest::Grade& grade);

// One of a class in which the viewer is a teacher or an assistant.
class MarkableHomework : public contest::Contest {
    explicit MarkableHomework(contest::Contest checked) : Contest{std::move(checked)} {}
    friend MarkableHomework markable_homework(App& app, const Viewer& viewer, std::string_view id);
};

[[nodiscard]] MarkableHomework markable_homework(App& app, const Viewer& viewer, std::string_view id);

// What has been written on the homework's submissions, the most used first.
[[nodiscard]] std::vector<store::UsedComment> used_comments(App& app, const MarkableHomework& checked);

struct MarkingComment {
    SubmissionId submission{};
    std::string file;
    int line = 0;
    std::string text;
};

struct MarkingForm {
    std::optional<std::string> mark;  // As typed, out of 100. Empty text takes it back.
    std::vector<MarkingComment> comments;
    std::optional<store::CommentId> deleted;
};

// Does all of it or nothing. The student gets the comments with the marks.
void mark_student(App& app, const Viewer& viewer, const MarkableHomework& checked, std::string_view student,
                  const MarkingForm& form);

struct ReleaseEffect {
    MarkingProgress progress;
    int comments = 0;       // Written while marking.
    int still_working = 0;  // Students who can still send work that counts.
};

[[nodiscard]] ReleaseEffect release_effect(App& app, const Viewer& viewer, const EditableHomework& checked);
void set_marks_released(App& app, const Viewer& viewer, const EditableHomework& checked, bool released);

}  // namespace gavel::service
