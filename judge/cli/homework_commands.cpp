// Setting homework, and its grades.
#include "judge/cli/arguments.hpp"
#include "judge/cli/commands.hpp"
#include "judge/cli/output.hpp"
#include "judge/contest/clock.hpp"
#include "judge/service/classes/classes.hpp"
#include "judge/service/classes/grade_sheets.hpp"
#include "judge/service/classes/homework.hpp"
#include "support/json_line.hpp"

namespace gavel::cli {
namespace {

service::HomeworkForm homework_argument(const Invocation& call) {
    return {.title = call.option("--title"),
            .problems = call.option("--problems"),
            .start = call.option("--start"),
            .due = call.option("--due"),
            .late_until = call.option("--late-until"),
            .late_penalty = call.option("--late-penalty"),
            .partial = either_flag(call, "--partial", "--all-or-nothing"),
            .feedback = call.option("--feedback")};
}

boost::json::object homework_json(const contest::Contest& homework) {
    boost::json::array problems;
    for (const auto& problem : homework.problems) {
        problems.push_back(
            boost::json::object{{"label", problem.label}, {"id", problem.id}, {"weight", json_number(problem.weight)}});
    }
    const bool takes_late = homework.late_period > contest::Duration::zero();
    return {{"id", homework.id},
            {"title", homework.title},
            {"class", homework.classes.front()},
            {"start", contest::format_iso(homework.schedule.start)},
            {"due", contest::format_iso(homework.due())},
            {"late_until", takes_late ? boost::json::value(contest::format_iso(homework.closes())) : nullptr},
            {"late_penalty", json_number(homework.late_penalty)},
            {"partial", homework.is_scored()},
            {"feedback", service::homework_form_of(homework).feedback.value_or("")},
            {"problems", problems}};
}

Exit print_homework(const Invocation& call, const std::vector<contest::Contest>& all, bool as_list) {
    boost::json::array items;
    std::vector<std::vector<std::string>> rows{{"ID", "CLASS", "DUE", "LATE UNTIL", "PROBLEMS", "TITLE"}};
    for (const auto& homework : all) {
        const auto form = service::homework_form_of(homework);
        const auto shown = [&](Time time) { return contest::format_time(time, homework.zone); };
        items.push_back(homework_json(homework));
        rows.push_back(
            {homework.id, homework.classes.front(), shown(homework.due()),
             form.late_until == "" ? "" : fmt::format("{} (-{}%)", shown(homework.closes()), homework.late_penalty),
             form.problems.value_or(""), homework.title});
    }
    call.json() ? print_json(as_list ? items : items.front()) : print_table(rows);
    return Exit::success;
}

// The app comes first in each of these, because setting up a new data directory must not make "now" stale.
Exit homework_create(Invocation& call) {
    auto& app = call.app();
    return print_homework(
        call,
        {service::create_homework(app, the_judge(), call.text("ID"), call.text("--class"), homework_argument(call))
             .value()},
        false);
}

Exit homework_edit(Invocation& call) {
    auto& app = call.app();
    return print_homework(
        call, {service::edit_homework(app, the_judge(), call.text("ID"), homework_argument(call)).value()}, false);
}

Exit homework_list(Invocation& call) {
    auto of = call.option("--class");
    of = of ? service::find_class(call.app(), the_judge(), *of).value().id : of;
    return print_homework(call, service::list_homework(call.app(), the_judge(), of), true);
}

Exit homework_copy(Invocation& call) {
    return print_homework(call,
                          service::copy_homework(call.app(), the_judge(), call.list("ID"), call.text("--class"),
                                                 call.option("--shift").value_or(""), call.flag("--again"))
                              .value(),
                          true);
}

Exit homework_delete(Invocation& call) {
    service::delete_homework(call.app(), the_judge(), call.text("ID")).value();
    print_note(fmt::format("Deleted {}. Its submissions stay, as practice.", call.text("ID")));
    return Exit::success;
}

Exit homework_extend(Invocation& call) {
    auto& app = call.app();
    service::set_student_terms(app, the_judge(), call.text("ID"), call.text("USER"), {.due = call.text("--due")})
        .value();
    print_note(fmt::format("Set the deadline of {}.", call.text("USER")));
    return Exit::success;
}

Exit homework_override(Invocation& call) {
    service::set_student_terms(call.app(), the_judge(), call.text("ID"), call.text("USER"),
                               {.grade = call.text("--grade"), .note = call.option("--note").value_or("")})
        .value();
    print_note(fmt::format("Set the grade of {}.", call.text("USER")));
    return Exit::success;
}

Exit homework_grades(Invocation& call) {
    const bool csv = wants_csv(call);
    const auto sheet = service::grade_sheet(call.app(), the_judge(), call.text("ID")).value();
    boost::json::array items;
    std::vector<std::vector<std::string>> rows{{"ID", "NAME", "SCORE", "LATE", "NOTE"}};
    for (const auto& grade : sheet.grades) {
        const auto& student = grade.student;
        const auto score = grade.score();
        items.push_back(boost::json::object{{"id", student.id},
                                            {"name", student.name},
                                            {"score", score ? json_number(*score) : nullptr},
                                            {"late", grade.late},
                                            {"open", contest::is_open(sheet.homework, student.terms, current_time())},
                                            {"earned", json_number(grade.earned)},
                                            {"note", student.terms.note},
                                            {"due", contest::format_iso(sheet.homework.due(student.terms))}});
        rows.push_back({student.id, student.name, score ? fmt::to_string(*score) : "-", grade.late ? "late" : "",
                        student.terms.note});
    }
    csv ? print_bytes(service::grades_csv(sheet)) : call.json() ? print_json(items) : print_table(rows);
    return Exit::success;
}

std::vector<Parameter> with_homework_settings(std::vector<Parameter> parameters, Parameter::Kind essentials) {
    using enum Parameter::Kind;
    parameters.insert(
        parameters.end(),
        {{"--problems", essentials, "Problem ids, of equal weight unless written ID:WEIGHT", "LIST"},
         {"--due", essentials, "\"2027-01-16 18:00\", Friday, +7d; a day alone means its end", "TIME"},
         {"--start", optional, "When students first see it (default: now)", "TIME"},
         {"--late-until", optional, "Until when late work counts (default: it does not)", "TIME"},
         {"--late-penalty", optional, "What late work loses (default: 0)", "PERCENT"},
         {"--title", optional, "The title (default: the id)", "TEXT"},
         {"--partial", flag, "Passing some tests earns part of the score (the default)"},
         {"--all-or-nothing", flag, "Only an accepted program earns anything"},
         {"--feedback", optional, "everything (the default), verdicts or samples, until it closes", "POLICY"}});
    return parameters;
}

}  // namespace

std::vector<Command> homework_commands() {
    using enum Parameter::Kind;
    const Parameter id{"ID", required, "The homework's id"};
    const Parameter owner{"--class", required, "The class", "CLASS"};
    const Parameter student{"USER", required, "The student's user name"};
    return {
        {"homework create", "Set homework for a class", with_homework_settings({id, owner}, required),
         "homework create loops --class 3A --problems sum,maze:2 --due Friday --late-until +10d --late-penalty 20",
         homework_create},
        {"homework list",
         "List the homework",
         {{"--class", optional, "Only this class's", "CLASS"}},
         "homework list --class 3A",
         homework_list},
        {"homework edit", "Change the settings that you give; grades follow at once",
         with_homework_settings({id}, optional), "homework edit loops --due Monday", homework_edit},
        {"homework extend",
         "Give one student a later deadline",
         {id, student, {"--due", required, "The new deadline; empty for the class's", "TIME"}},
         "homework extend loops s041 --due +3d",
         homework_extend},
        {"homework grades",
         "Show every student's grade",
         {id, csv_parameter},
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
         "Delete homework and its grades; its submissions stay",
         {id},
         "homework delete loops",
         homework_delete},
    };
}

}  // namespace gavel::cli
