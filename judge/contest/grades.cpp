#include "judge/contest/grades.hpp"

#include <algorithm>
#include <cmath>

#include "judge/model/score.hpp"

namespace gavel::contest {
namespace {

// Out of 100, whatever the problem's groups add up to.
double percent_of(const Attempt& attempt, const Contest& homework) {
    if (attempt.verdict == Verdict::accepted && (!attempt.groups || !homework.is_scored())) {
        return full_score;
    }
    if (!homework.is_scored() || attempt.is_pending()) {
        return 0;
    }
    double most = attempt.groups ? 0 : full_score;
    for (std::size_t i = 0; attempt.groups && i < attempt.groups->size(); ++i) {
        most += (*attempt.groups)[i].max_score;
    }
    return most > 0 ? std::clamp(full_score * attempt.score / most, 0.0, full_score) : 0;
}

void add_to_mark(Mark& mark, const Attempt& attempt, const Contest& homework, const Terms& terms) {
    const Time sent = homework.schedule.start + attempt.at;
    if (sent >= homework.closes(terms)) {
        return;
    }
    const bool late = sent >= homework.due(terms);
    const double score = percent_of(attempt, homework) * (late ? 1 - homework.late_penalty / 100 : 1);
    if (score > mark.score || mark.score == 0) {
        mark.score = score;
        mark.late = late && score > 0;
        mark.submission = attempt.id;
    }
    if (!mark.solved) {
        mark.first_try = mark.tries++ == 0 ? attempt.at : mark.first_try;
        mark.last_try = attempt.at;
        mark.latest = attempt.id;
        mark.pending += attempt.is_pending() ? 1 : 0;
        mark.solved = attempt.verdict == Verdict::accepted;
    }
}

}  // namespace

double rounded_grade(double grade) {
    return std::round(grade * 100) / 100;
}

std::vector<Grade> grades(const Record& homework) {
    const auto& problems = homework.contest.problems;
    std::vector<Grade> all;
    all.reserve(homework.entrants.size());
    for (const auto& student : homework.entrants) {
        all.push_back({.student = student, .marks = std::vector<Mark>(problems.size())});
    }
    for (const auto* attempt : in_order(homework)) {
        auto& grade = all[attempt->entrant];
        add_to_mark(grade.marks.at(attempt->problem), *attempt, homework.contest, grade.student.terms);
    }
    for (auto& grade : all) {
        double sum = 0;
        double weights = 0;
        for (std::size_t i = 0; i < problems.size(); ++i) {
            // A problem that has been deleted is asked of nobody.
            const double weight = problems[i].id.empty() ? 0 : problems[i].weight;
            sum += grade.marks[i].score * weight;
            weights += weight;
            grade.late = grade.late || grade.marks[i].late;
        }
        grade.earned = weights > 0 ? rounded_grade(sum / weights) : 0;
    }
    return all;
}

}  // namespace gavel::contest
