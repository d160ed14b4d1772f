#include "judge/service/classes/grade_sheets.hpp"

#include <fmt/format.h>

#include <map>

#include "judge/contest/term_average.hpp"
#include "judge/model/dates.hpp"
#include "judge/service/access.hpp"
#include "judge/service/accounts/accounts.hpp"
#include "judge/service/classes/classes.hpp"
#include "judge/service/classes/contest_grades.hpp"
#include "judge/service/classes/homework.hpp"
#include "judge/service/classes/ladders.hpp"
#include "judge/service/contests/admission.hpp"
#include "judge/service/contests/settings.hpp"
#include "judge/sheets/spreadsheet.hpp"
#include "judge/store/contests/contests.hpp"
#include "judge/store/contests/entrants.hpp"
#include "judge/store/contests/records.hpp"
#include "judge/store/users.hpp"

namespace gavel::service {
namespace {

TermGrade term_grade(const contest::Contest& work, const contest::Grade& grade, Time now) {
    const auto& terms = grade.student.terms;
    if (terms.excused) {
        return {.due = work.due(terms), .excused = true};
    }
    return {.score = grade.score().value_or(0),
            .due = work.due(terms),
            .open = contest::is_open(work, grade, now),
            .awaits_mark = grade.awaits_mark(),
            .late = grade.late,
            .overridden = terms.grade.has_value()};
}

// By user name.
std::map<std::string, TermGrade> term_grades(App& app, const contest::Record& record, Time now) {
    const auto& contest = record.contest;
    std::map<std::string, TermGrade> by_name;
    for (const auto& grade : contest.is_homework() ? contest::grades(record) : contest_grades(app, record)) {
        if (grade.owed || grade.student.terms.excused) {
            for (const auto& person : grade.student.people()) {
                by_name[person.id] = term_grade(contest, grade, now);
            }
        }
    }
    return by_name;
}

void add_average(TermLine& line, const TermSheet& sheet) {
    std::vector<contest::WeightedGrade> weighted(line.grades.size());
    for (std::size_t i = 0; i < weighted.size(); ++i) {
        if (const auto& grade = line.grades[i]; grade && grade->is_final()) {
            weighted[i] = {grade->score, sheet.work[i].term_weight, sheet.work[i].is_homework()};
        }
    }
    const auto average = contest::term_average(weighted, sheet.drop_lowest);
    line.average = average.value;
    for (std::size_t i = 0; i < weighted.size(); ++i) {
        if (auto& grade = line.grades[i]) {
            grade->dropped = average.dropped[i];
        }
    }
}

template <typename RecordOf>
TermSheet make_term_sheet(App& app, const Viewer& viewer, const Class& shown, const std::vector<User>& members,
                          const RecordOf& record_of) {
    const ClassId& id = shown.id;
    TermSheet sheet{.id = id, .drop_lowest = shown.drop_lowest};
    for (const User& member : members) {
        if (member.role_in(id) == Role::student) {
            sheet.lines.push_back({.student = member});
        }
    }
    for (auto& work : store::contests_of_class(app.db(), id)) {
        const bool known = may(viewer, Action::see_all_work, work) ||
                           (work.is_homework() ? !work.is_blind(viewer.now, terms_of(app, viewer, work))
                                               : is_settled(work, viewer.now));
        if (viewer.now < work.schedule.start || !known || work.is_ladder()) {
            continue;
        }
        const auto by_name = term_grades(app, record_of(work), viewer.now);
        for (auto& line : sheet.lines) {
            const auto found = by_name.find(line.student.name);
            line.grades.push_back(found == by_name.end() ? std::nullopt : std::optional{found->second});
        }
        sheet.work.push_back(std::move(work));
    }
    for (auto& line : sheet.lines) {
        add_average(line, sheet);
    }
    return sheet;
}

}  // namespace

bool TermSheet::is_weighted() const {
    return std::ranges::any_of(work, [](const contest::Contest& each) { return each.term_weight != 1; });
}

GradeSheet grade_sheet(App& app, const Viewer& viewer, std::string_view id) {
    const store::Transaction snapshot{app.db(), store::Transaction::Mode::read};
    GradeSheet sheet{.work = find_homework(app, viewer, id, Action::see_all_work)};
    sheet.grades = contest::grades(store::load_record(app.db(), sheet.work));
    if (sheet.work.is_ladder()) {
        for (auto& grade : sheet.grades) {
            add_other_solves(app, sheet.work, grade, viewer.now);
        }
    }
    std::ranges::sort(sheet.grades, {}, [](const contest::Grade& grade) { return std::string_view{grade.student.id}; });
    return sheet;
}

contest::Grade own_grade(App& app, const Viewer& viewer, const contest::Contest& homework) {
    auto grade = contest::grades(own_record(app, viewer, homework)).at(0);
    if (homework.is_ladder()) {
        add_other_solves(app, homework, grade, viewer.now);
    }
    return grade;
}

TermSheet term_sheet(App& app, const Viewer& viewer, std::string_view class_id) {
    const store::Transaction snapshot{app.db(), store::Transaction::Mode::read};
    const auto shown = find_class(app, viewer, class_id);
    return make_term_sheet(app, viewer, shown, list_members(app, viewer, shown.id),
                           [&](const contest::Contest& work) { return store::load_record(app.db(), work); });
}

TermSheet term_sheet(App& app, const Viewer& viewer, std::string_view class_id, std::string_view student) {
    const store::Transaction snapshot{app.db(), store::Transaction::Mode::read};
    const auto user = store::find_user(app.db(), student);
    const bool own = user && viewer.is(user->id);
    const auto shown = find_class(app, viewer, class_id, own ? std::nullopt : std::optional{Action::see_all_work});
    if (!user || user->role_in(shown.id) != Role::student) {
        throw Refused{refuse(Refusal::Kind::not_found, "{0} is not in the class {1}.", student, shown.id)};
    }
    return make_term_sheet(app, viewer, shown, {*user}, [&](const contest::Contest& work) {
        const auto status = store::entrant_status(app.db(), work.id, user->id);
        if (!status) {
            return contest::Record{.contest = work};
        }
        auto record = own ? own_record(app, viewer, work) : store::own_record(app.db(), work, *user);
        record.entrants.front().status = *status;
        return record;
    });
}

std::optional<double> class_average(const GradeSheet& sheet, Time now) {
    if (std::ranges::any_of(sheet.grades, &contest::Grade::awaits_mark)) {
        return std::nullopt;
    }
    std::vector<double> due;
    for (const auto& grade : sheet.grades) {
        if (const auto score = grade.score(); score && !contest::is_open(sheet.work, grade, now)) {
            due.push_back(*score);
        }
    }
    return contest::average_of(due);
}

std::string grade_text(const TermGrade& grade) {
    if (grade.excused) {
        return "excused";
    }
    if (!grade.open) {
        return grade.dropped ? fmt::format("dropped ({})", grade.score) : fmt::to_string(grade.score);
    }
    return grade.score > 0 ? fmt::format("open ({})", grade.score) : "open";
}

std::string grades_csv(const GradeSheet& sheet) {
    const auto& homework = sheet.work;
    std::vector<std::vector<std::string>> rows{{"id", "name", "score", "late"}};
    for (const auto& problem : homework.problems) {
        rows.front().push_back(problem.label);
    }
    rows.front().insert(rows.front().end(), {"due", "note"});
    if (homework.hand_share > 0) {
        rows.front().insert(rows.front().end(), {"tests", "mark"});
    }
    for (const auto& grade : sheet.grades) {
        const auto& student = grade.student;
        const auto score = grade.whole_score();
        const std::string no_score = student.terms.excused ? "excused" : "";
        auto& row = rows.emplace_back(std::vector<std::string>{
            student.id, student.name, score ? fmt::to_string(*score) : no_score, grade.late ? "yes" : "no"});
        for (const auto& mark : grade.marks) {
            row.push_back(mark.has_result() ? fmt::to_string(contest::rounded_grade(mark.score)) : "");
        }
        const auto due = homework.is_ladder() ? "" : dates::format_time(homework.due(student.terms), homework.zone);
        row.insert(row.end(), {due, student.terms.note});
        if (const auto& part = grade.by_hand) {
            row.insert(row.end(), {fmt::to_string(part->tests), part->mark ? fmt::to_string(*part->mark) : ""});
        }
    }
    return sheets::write_sheet(rows);
}

std::string grades_csv(const TermSheet& sheet) {
    std::vector<std::vector<std::string>> rows{{"id", "name", "average"}};
    for (const auto& work : sheet.work) {
        rows.front().push_back(sheet.is_weighted() ? fmt::format("{} (weight {})", work.title, work.term_weight)
                                                   : work.title);
    }
    for (const auto& [student, grades, average] : sheet.lines) {
        auto& row =
            rows.emplace_back(std::vector{student.name, student.display_name, average ? fmt::to_string(*average) : ""});
        for (const auto& grade : grades) {
            row.push_back(grade ? grade_text(*grade) : "");
        }
    }
    return sheets::write_sheet(rows);
}

}  // namespace gavel::service
