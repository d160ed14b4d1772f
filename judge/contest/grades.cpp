#include "judge/contest/grades.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "judge/contest/scoring.hpp"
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

// `tally` follows a contest's rules, under which a problem may be solved in parts, or be undone by a later try.
void add_to_mark(Mark& mark, Tally& tally, const Attempt& as_sent, const Contest& homework, const Terms& terms) {
    const Time sent = time_of(as_sent, homework);
    if (homework.is_homework() ? sent >= homework.closes(terms) : as_sent.at >= homework.upsolving_from(terms)) {
        return;
    }
    const Attempt attempt = tally.completed(as_sent);
    const bool late = sent >= homework.due(terms);
    const double score = percent_of(attempt, homework) * (late ? 1 - homework.late_penalty / 100 : 1);
    // Who tidies a program that has passed wants the tidy one to be read.
    const bool replaces_equal = homework.hand_share > 0 && score == mark.score && late == mark.late;
    if (score > mark.score || mark.score == 0 || replaces_equal) {
        mark.score = score;
        mark.late = late && score > 0;
        mark.submission = attempt.id;
    }
    if (!mark.solved || homework.rules == Rules::oi) {
        mark.last_try = sent - homework.schedule.start;
        mark.first_try = mark.tries++ == 0 ? mark.last_try : mark.first_try;
        mark.latest = attempt.id;
        mark.pending += attempt.is_pending() ? 1 : 0;
        tally.add(attempt, homework);
        mark.solved =
            homework.is_homework() ? attempt.verdict == Verdict::accepted : tally.cell().solved_at.has_value();
    }
}

bool is_owed(const Grade& grade, const Contest& homework) {
    const Terms& terms = grade.student.terms;
    return !terms.joined_at || *terms.joined_at < homework.due(terms) || terms.grade ||
           (homework.hand_share > 0 && terms.hand_mark) ||
           std::ranges::any_of(grade.marks, [](const Mark& mark) { return mark.tries > 0; });
}

// The late penalty never reaches the mark: otherwise late work that gains little on the tests would lower the grade.
void add_hand_part(Grade& grade, const Contest& homework) {
    const Terms& terms = grade.student.terms;
    // Work that passes no test may still earn a mark, and then the latest try is read.
    const auto is_late = [&](const Mark& mark) {
        return mark.late ||
               (mark.tries > 0 && mark.score == 0 && homework.schedule.start + mark.last_try >= homework.due(terms));
    };
    const HandPart part{.tests = grade.earned,
                        .mark = terms.hand_mark,
                        .late = std::ranges::any_of(grade.marks, is_late),
                        .needs_mark = grade.has_result() && !terms.grade && !terms.excused};
    const double share = homework.hand_share;
    grade.earned = rounded_grade((part.tests * (100 - share) + part.mark.value_or(0) * share) / 100);
    grade.late = grade.late || (part.late && part.mark > 0);
    grade.by_hand = part;
}

}  // namespace

double rounded_grade(double grade) {
    constexpr double rounding_error = 1e-5;  // Scores have six decimals.
    constexpr double best_short_of_full = 99.99;
    const double rounded = std::round(grade * 100) / 100;
    return grade < full_score - rounding_error ? std::min(rounded, best_short_of_full) : rounded;
}

bool is_open(const Contest& work, const Terms& terms, Time now) {
    return work.archived.value_or(now) < work.due(terms) && !terms.grade && !terms.excused;
}

bool is_open(const Contest& work, const Grade& grade, Time now) {
    return is_open(work, grade.student.terms, now) || grade.awaits_mark();
}

bool withholds_marks(const Contest& work) {
    return work.hand_share > 0 && !work.marks_released;
}

std::optional<double> average_of(std::span<const double> grades) {
    if (grades.empty()) {
        return std::nullopt;
    }
    return rounded_grade(std::accumulate(grades.begin(), grades.end(), 0.0) / static_cast<double>(grades.size()));
}

double earned_by(std::span<const Mark> marks, const Contest& homework) {
    double sum = 0;
    double weights = 0;
    for (std::size_t i = 0; const Problem& problem : homework.problems) {
        // A problem that has been deleted is asked of nobody.
        const double weight = problem.id.empty() ? 0 : problem.weight;
        sum += marks[i++].score * weight;
        weights += weight;
    }
    return weights > 0 ? rounded_grade(sum / weights) : 0;
}

std::vector<Grade> grades(const Record& homework) {
    const auto& problems = homework.contest.problems;
    std::vector<Grade> all;
    all.reserve(homework.entrants.size());
    for (const auto& student : homework.entrants) {
        all.push_back({.student = student, .marks = std::vector<Mark>(problems.size())});
    }
    std::vector<Tally> tallies(all.size() * problems.size());
    for (const auto* attempt : in_order(homework)) {
        auto& grade = all[attempt->entrant];
        add_to_mark(grade.marks.at(attempt->problem),
                    tallies.at((attempt->entrant * problems.size()) + attempt->problem), *attempt, homework.contest,
                    grade.student.terms);
    }
    for (auto& grade : all) {
        grade.earned = earned_by(grade.marks, homework.contest);
        grade.late = std::ranges::any_of(grade.marks, &Mark::late);
        grade.owed = !grade.student.terms.excused && is_owed(grade, homework.contest);
        if (homework.contest.hand_share > 0) {
            add_hand_part(grade, homework.contest);
        }
    }
    return all;
}

}  // namespace gavel::contest
