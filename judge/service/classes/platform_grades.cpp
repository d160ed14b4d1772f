#include "judge/service/classes/platform_grades.hpp"

#include <boost/describe/enum_from_string.hpp>
#include <fmt/ranges.h>

#include <set>

#include "judge/service/classes/classes.hpp"
#include "judge/service/classes/grade_sheets.hpp"
#include "judge/service/contests/admission.hpp"
#include "judge/sheets/spreadsheet.hpp"
#include "support/strings.hpp"

namespace gavel::service {
namespace {

using SheetCells = std::vector<std::string>;

// The columns before the grades, and what stands for a grade that is no number.
struct PlatformLayout {
    std::vector<SheetCells> heading_rows;
    std::vector<SheetCells> students;  // One for each line of the term's sheet. Empty for one who is left out.
    SheetCells by_name_only;           // Those of whom gavel knows no id of the platform's.
    std::string open;
    std::string not_owed;
    Message instructions;
};

std::string person_text(const User& student) {
    return student.display_name == student.name ? student.name
                                                : fmt::format("{} ({})", student.display_name, student.name);
}

// Canvas tries the two ids, the login and then the name. Who registered herself chose the last two, and could take
// another student's row with them. A blank cell counts as zero in its final score, so what is not owed is excused.
PlatformLayout canvas_layout(const TermSheet& sheet) {
    PlatformLayout layout{
        .heading_rows = {{"Student", "ID", "SIS User ID", "SIS Login ID", "Section"},
                         {"    Points Possible", "", "", "", ""}},
        .not_owed = "EX",
        .instructions = say("In Canvas, open Grades and choose Import. Each column goes to the assignment of its "
                            "title, which must be worth 100 points, or makes a new one.")};
    for (const auto& line : sheet.lines) {
        const User& student = line.student;
        const auto& school = student.school;
        const bool has_id = !school.platform_id.empty() || !school.student_number.empty();
        auto& cells = layout.students.emplace_back();
        if (has_id || !student.registered) {
            cells = {replaced(student.display_name, "Points Possible", "Points possible"), school.platform_id,
                     school.student_number, student.name, sheet.id};
        }
        if (!has_id && !student.registered) {
            layout.by_name_only.push_back(person_text(student));
        }
    }
    return layout;
}

// Moodle matches by one column, and gives the grades of a row in which that is blank to the student above. So the file
// has only the column that most students have, and only those students.
PlatformLayout moodle_layout(const TermSheet& sheet) {
    const auto count_of = [&](std::string SchoolRecord::* part) {
        return std::ranges::count_if(sheet.lines,
                                     [&](const TermLine& line) { return !(line.student.school.*part).empty(); });
    };
    const bool by_email = count_of(&SchoolRecord::email) >= count_of(&SchoolRecord::student_number);
    const auto part = by_email ? &SchoolRecord::email : &SchoolRecord::student_number;
    const bool by_name = count_of(part) == 0;
    const std::string heading = by_name ? "Username" : by_email ? "Email address" : "ID number";
    PlatformLayout layout{
        .heading_rows = {SheetCells{heading, "Full name"}},
        .open = "-",
        .not_owed = "-",
        .instructions =
            say("In Moodle, open Grades, Import, CSV file. Map from and to \"{0}\". Then map each column of "
                "grades to a new grade item, or to one whose maximum is 100.",
                heading)};
    for (const auto& line : sheet.lines) {
        const User& student = line.student;
        const std::string id = by_name && !student.registered ? lower_case(student.name) : student.school.*part;
        layout.students.push_back(id.empty() ? SheetCells{} : SheetCells{id, student.display_name});
        if (by_name && !id.empty()) {
            layout.by_name_only.push_back(person_text(student));
        }
    }
    return layout;
}

// Canvas skips a column whose title holds that of one of its totals, and reads "Exam (2027)" as its assignment 2027.
std::string title_for_canvas(std::string title) {
    for (const std::string_view total : {"Current ", "Final ", "Override "}) {
        for (const std::string_view unit : {"Score", "Points", "Grade"}) {
            title = replaced(title, fmt::format("{}{}", total, unit), fmt::format("{}{}", total, lower_case(unit)));
        }
    }
    const auto bracket = title.rfind(" (");
    if (bracket != std::string::npos && title.ends_with(')') &&
        title.find_first_not_of("0123456789", bracket + 2) == title.size() - 1) {
        title[bracket + 1] = '[';
        title.back() = ']';
    }
    return title;
}

// For all of the term's work, so that a column has the same title in every download. One that repeats, or that an
// importer would take for its own or for a number, gets the work's id.
SheetCells column_titles(const TermSheet& sheet, Platform platform) {
    std::set<std::string> taken{"student",      "lastname",
                                "firstname",    "id",
                                "sis user id",  "sis login id",
                                "section",      "integration id",
                                "root account", "email address",
                                "id number",    "username",
                                "full name",    "last downloaded from this course"};
    SheetCells titles;
    for (const auto& work : sheet.work) {
        auto title = platform == Platform::canvas ? title_for_canvas(work.title) : work.title;
        while (title.find_first_not_of("0123456789.,%") == std::string::npos ||
               !taken.insert(lower_case(title)).second) {
            title += fmt::format(" [{}]", work.id);
        }
        titles.push_back(std::move(title));
    }
    return titles;
}

void warn_of(std::vector<Message>& warnings, std::string_view sentence, const SheetCells& names) {
    if (!names.empty()) {
        warnings.push_back(say(sentence, fmt::to_string(fmt::join(names, ", "))));
    }
}

// Places in TermSheet::work. A column without any score would only clear what the platform has.
std::vector<std::size_t> columns_to_send(const TermSheet& sheet, std::string_view only, Time now,
                                         std::vector<Message>& warnings) {
    std::vector<std::size_t> columns;
    SheetCells unreleased;
    SheetCells hidden;
    SheetCells ungraded;
    for (std::size_t i = 0; i < sheet.work.size(); ++i) {
        const auto& work = sheet.work[i];
        if (!only.empty() && work.id != only) {
            continue;
        }
        if (contest::withholds_marks(work)) {
            unreleased.push_back(work.title);
        } else if (std::ranges::none_of(sheet.lines, [&](const TermLine& line) {
                       const auto& grade = line.grades[i];
                       return grade && grade->is_final();
                   })) {
            ungraded.push_back(work.title);
        } else if (work.is_homework() ? work.is_blind(now) : !is_settled(work, now)) {
            hidden.push_back(work.title);
        } else {
            columns.push_back(i);
        }
    }
    warn_of(warnings, translatable("Left out until you release the marks: {0}."), unreleased);
    warn_of(warnings, translatable("Left out until students may see the results: {0}."), hidden);
    warn_of(warnings, translatable("Left out because nobody has a final grade yet: {0}."), ungraded);
    return columns;
}

std::string platform_cell(const std::optional<TermGrade>& grade, const PlatformLayout& layout) {
    if (!grade || grade->excused) {
        return layout.not_owed;
    }
    return grade->open ? layout.open : fmt::format("{:.2f}", grade->score);
}

}  // namespace

Platform platform_named(std::string_view name) {
    Platform platform{};
    if (!boost::describe::enum_from_string(lower_case(name).c_str(), platform)) {
        throw bad_input("Grades can be downloaded for canvas or moodle, not for \"{0}\".", name);
    }
    return platform;
}

const std::string& PlatformSheet::file() const {
    if (!csv) {
        throw Refused{refuse(Refusal::Kind::conflict, "There is no grade to send yet.")};
    }
    return *csv;
}

PlatformSheet platform_sheet(App& app, const Viewer& viewer, std::string_view class_id, std::string_view work,
                             Platform platform) {
    const auto sheet = term_sheet(app, viewer, find_class(app, viewer, class_id, Action::manage_class).id);
    const auto layout = platform == Platform::canvas ? canvas_layout(sheet) : moodle_layout(sheet);
    PlatformSheet made{.instructions = layout.instructions};
    if (const auto only = std::ranges::find(sheet.work, work, &contest::Contest::id); only != sheet.work.end()) {
        made.work_title = only->title;
    }
    const auto columns = columns_to_send(sheet, work, viewer.now, made.warnings);
    const auto titles = column_titles(sheet, platform);

    auto rows = layout.heading_rows;
    for (const std::size_t column : columns) {
        rows.front().push_back(titles[column]);
        if (platform == Platform::canvas) {
            rows.back().emplace_back("100.00");
        }
    }
    SheetCells left_out;
    for (std::size_t i = 0; const auto& line : sheet.lines) {
        const auto& cells = layout.students[i++];
        if (cells.empty()) {
            left_out.push_back(person_text(line.student));
            continue;
        }
        auto& row = rows.emplace_back(cells);
        for (const std::size_t column : columns) {
            row.push_back(platform_cell(line.grades[column], layout));
        }
    }
    warn_of(made.warnings,
            translatable("Left out, because no roster gave the address or id by which the platform finds them: {0}. "
                         "Import its roster into this class to add them."),
            left_out);
    warn_of(made.warnings,
            translatable("No roster gave an id for these students, so the platform must know them by the same user "
                         "names: {0}. Import its roster into this class to be sure."),
            layout.by_name_only);
    if (!columns.empty() && rows.size() > layout.heading_rows.size()) {
        made.csv = sheets::write_upload(rows);
    }
    return made;
}

}  // namespace gavel::service
