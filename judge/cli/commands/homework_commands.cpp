// Setting homework, and its grades.
#include "judge/cli/commands.hpp"
#include "judge/cli/commands/grade_sheet.hpp"
#include "judge/cli/commands/setting_flags.hpp"
#include "judge/cli/output.hpp"
#include "judge/cli/platform_output.hpp"
#include "judge/model/dates.hpp"
#include "judge/service/classes/classes.hpp"
#include "judge/service/classes/grade_sheets.hpp"
#include "judge/service/classes/homework.hpp"
#include "support/json_line.hpp"

namespace gavel::cli {
namespace {

service::HomeworkForm homework_argument(const Invocation& call) {
    return given_settings(call, service::homework_settings());
}

boost::json::object homework_json(service::App& app, const contest::Contest& homework) {
    boost::json::array problems;
    for (const auto& problem : homework.problems) {
        problems.push_back(
            boost::json::object{{"label", problem.label}, {"id", problem.id}, {"weight", json_number(problem.weight)}});
    }
    return settings_json({{"id", homework.id}, {"class", homework.classes.front()}, {"problems", problems}},
                         service::homework_settings(), app, homework);
}

Exit print_homework(Invocation& call, const std::vector<contest::Contest>& all, bool as_list) {
    boost::json::array items;
    std::vector<std::vector<std::string>> rows{{"ID", "CLASS", "DUE", "LATE UNTIL", "PROBLEMS", "TITLE"}};
    for (const auto& homework : all) {
        const auto form = service::filled_form(service::homework_settings(), call.app(), homework);
        const auto shown = [&](Time time) { return dates::format_time(time, homework.zone); };
        items.push_back(homework_json(call.app(), homework));
        rows.push_back(
            {homework.id, homework.classes.front(), homework.is_ladder() ? "never (a ladder)" : shown(homework.due()),
             form.late_until == "" ? "" : fmt::format("{} (-{}%)", shown(homework.closes()), homework.late_penalty),
             form.problems.value_or(""), homework.title});
    }
    call.json() ? print_json(as_list ? items : items.front()) : print_table(rows);
    return Exit::success;
}

// The app comes first in each of these, because setting up a new data directory must not make "now" stale.
Exit homework_create(Invocation& call) {
    auto& app = call.app();
    return print_homework(call,
                          {service::create_homework(app, the_judge(), call.text("ID"), class_argument(call, "--class"),
                                                    homework_argument(call))},
                          false);
}

service::EditableHomework named_homework(Invocation& call) {
    return service::editable_homework(call.app(), the_judge(), call.text("ID"));
}

Exit homework_edit(Invocation& call) {
    auto& app = call.app();
    return print_homework(
        call, {service::edit_homework(app, the_judge(), named_homework(call), homework_argument(call))}, false);
}

Exit homework_list(Invocation& call) {
    auto of = call.option("--class");
    of = of ? service::find_class(call.app(), the_judge(), *of).id : of;
    return print_homework(call, service::list_homework(call.app(), the_judge(), of), true);
}

Exit homework_copy(Invocation& call) {
    return print_homework(
        call,
        service::copy_homework(call.app(), the_judge(), call.list("ID"), class_argument(call, "--class"),
                               call.option("--shift").value_or(""), call.flag("--again")),
        true);
}

Exit homework_delete(Invocation& call) {
    service::delete_homework(call.app(), the_judge(), named_homework(call));
    print_note(fmt::format("Deleted {}. Its submissions stay, for their authors and its staff.", call.text("ID")));
    return Exit::success;
}

Exit homework_extend(Invocation& call) {
    auto& app = call.app();
    service::set_student_terms(app, the_judge(), named_homework(call), call.text("USER"), {.due = call.text("--due")});
    print_note(fmt::format("Set the deadline of {}.", call.text("USER")));
    return Exit::success;
}

Exit homework_override(Invocation& call) {
    service::set_student_terms(call.app(), the_judge(), named_homework(call), call.text("USER"),
                               {.grade = call.text("--grade"), .note = call.option("--note").value_or("")});
    print_note(fmt::format("Set the grade of {}.", call.text("USER")));
    return Exit::success;
}

Exit homework_excuse(Invocation& call) {
    const bool excused = !call.flag("--undo");
    service::set_student_terms(call.app(), the_judge(), named_homework(call), call.text("USER"),
                               {.note = call.option("--note"), .excused = excused});
    print_note(fmt::format("{} is {}excused from {}.", call.text("USER"), excused ? "" : "not ", call.text("ID")));
    return Exit::success;
}

Exit homework_grades(Invocation& call) {
    const auto sheet = service::grade_sheet(call.app(), the_judge(), call.text("ID"));
    if (call.option("--for")) {
        return print_for_platform(call, sheet.work.classes.front(), sheet.work.id);
    }
    return print_grade_sheet(call, sheet);
}

}  // namespace

std::vector<Command> homework_commands() {
    using enum Parameter::Kind;
    const Parameter id{"ID", required, "The homework's id"};
    const Parameter owner{"--class", required, "The class", "CLASS"};
    const Parameter student{"USER", required, "The student's user name"};
    return {
        {"homework create", "Set homework for a class", with_settings({id, owner}, service::homework_settings(), 2),
         "homework create loops --class 3A --problems sum,maze:2 --due Friday --late-until +10d --late-penalty 20",
         homework_create},
        {"homework list",
         "List the homework and the ladders",
         {{"--class", optional, "Only this class's", "CLASS"}},
         "homework list --class 3A",
         homework_list},
        {"homework edit", "Change the settings that you give; grades follow at once",
         with_settings({id}, service::homework_settings()), "homework edit loops --due Monday", homework_edit},
        {"homework extend",
         "Give one student a later deadline",
         {id, student, {"--due", required, "The new deadline; empty for the class's", "TIME"}},
         "homework extend loops s041 --due +3d",
         homework_extend},
        {"homework excuse",
         "Leave homework out of one student's average",
         {id,
          student,
          {"--note", optional, "Why; the student sees it", "TEXT"},
          {"--undo", flag, "Let it count again"}},
         "homework excuse loops s041 --note \"Ill that week\"",
         homework_excuse},
        {"homework grades",
         "Show every student's grade",
         {id, csv_parameter, platform_parameter},
         "homework grades loops --csv > loops.csv",
         homework_grades},
        {"homework override",
         "Set one student's grade yourself",
         {id,
          student,
          {"--grade", required, "Out of 100; empty for the earned one", "NUMBER"},
          {"--note", optional, "Why; the student sees it", "TEXT"}},
         "homework override loops s041 --grade 80 --note \"Shown in class\"",
         homework_override},
        {"homework copy",
         "Copy homework to a class, with its dates moved",
         {{"ID", list, "The ids of the homework"},
          owner,
          {"--shift", optional, "How much later, such as 2d or 26w", "LENGTH"},
          {"--again", flag, "Copy also what the class already has"}},
         "homework copy loops arrays --class 3B --shift 2d",
         homework_copy},
        {"homework delete",
         "Delete homework and its grades, or a ladder; its submissions stay",
         {id},
         "homework delete loops",
         homework_delete},
    };
}

}  // namespace gavel::cli
