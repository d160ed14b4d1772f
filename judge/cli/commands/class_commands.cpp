// Classes, their members and their term's grades.
#include <boost/algorithm/string/join.hpp>
#include <boost/describe/enum_to_string.hpp>

#include "judge/cli/arguments.hpp"
#include "judge/cli/commands.hpp"
#include "judge/cli/output.hpp"
#include "judge/cli/platform_output.hpp"
#include "judge/cli/school_json.hpp"
#include "judge/service/classes/classes.hpp"
#include "judge/service/classes/grade_sheets.hpp"
#include "judge/service/classes/invitations.hpp"
#include "judge/service/classes/weighting.hpp"
#include "judge/service/problems/ownership.hpp"
#include "support/json_line.hpp"

namespace gavel::cli {
namespace {

boost::json::object class_json(const service::Class& shown) {
    return {{"id", shown.id},
            {"code", shown.code ? boost::json::value(*shown.code) : nullptr},
            {"students", shown.students},
            {"drop_lowest", shown.drop_lowest},
            {"archived", shown.archived.has_value()}};
}

Exit print_class_code(const Invocation& call, const service::Class& shown) {
    call.json() ? print_json(class_json(shown))
                : print_bytes(shown.code ? fmt::format("Students join {} with the code {}.\n", shown.id, *shown.code)
                                         : fmt::format("Nobody can join {} by a code.\n", shown.id));
    return Exit::success;
}

Exit class_create(Invocation& call) {
    return print_class_code(call, service::create_class(call.app(), the_judge(), call.text("ID")));
}

Exit class_code(Invocation& call) {
    const auto& id = call.text("CLASS");
    const bool changes = call.flag("--new") || call.flag("--close");
    return print_class_code(
        call, changes ? service::set_joining(call.app(), the_judge(), class_argument(call, "CLASS"), call.flag("--new"))
                      : service::find_class(call.app(), the_judge(), id));
}

Exit class_edit(Invocation& call) {
    const auto edited = service::set_weighting(call.app(), the_judge(), class_argument(call, "CLASS"),
                                               {.drop_lowest = call.option("--drop-lowest")});
    call.json() ? print_json(class_json(edited))
                : print_bytes(fmt::format("Homework grades that each average in {} may leave out: {}.\n", edited.id,
                                          edited.drop_lowest));
    return Exit::success;
}

Exit class_list(Invocation& call) {
    boost::json::array items;
    std::vector<std::vector<std::string>> rows{{"ID", "STUDENTS", "CODE"}};
    for (const auto& each : service::list_classes(call.app(), the_judge())) {
        items.push_back(class_json(each));
        rows.push_back({each.id, std::to_string(each.students), each.archived ? "(archived)" : each.code.value_or("")});
    }
    call.json() ? print_json(items) : print_table(rows);
    return Exit::success;
}

Exit class_members(Invocation& call) {
    const auto id = service::find_class(call.app(), the_judge(), call.text("CLASS")).id;
    const auto members = service::list_members(call.app(), the_judge(), id);
    boost::json::array items;
    std::vector<std::vector<std::string>> rows{{"ID", "NAME", "ROLE", "E-MAIL"}};
    for (const User& member : members) {
        const std::string role = boost::describe::enum_to_string(member.role_in(id).value_or(Role::student), "");
        items.push_back(
            with_school_record({{"id", member.name}, {"name", member.display_name}, {"role", role}}, member.school));
        rows.push_back({member.name, member.display_name, role, member.school.email});
    }
    for (const auto& each : service::invitations_to(call.app(), the_judge(), id)) {
        print_note(fmt::format("Invited as {}: {}.", boost::describe::enum_to_string(each.role, ""), each.user_name));
    }
    call.json() ? print_json(items) : print_table(rows);
    return Exit::success;
}

Exit class_add(Invocation& call) {
    const auto names = boost::join(call.list("USER"), ", ");
    service::add_members(call.app(), the_judge(), class_argument(call, "CLASS"), names,
                         call.option("--role").value_or("student"));
    print_note(fmt::format("Added {}.", names));
    return Exit::success;
}

Exit class_remove(Invocation& call) {
    service::remove_member(call.app(), the_judge(), class_argument(call, "CLASS"), call.text("USER"));
    print_note(fmt::format("Removed {}.", call.text("USER")));
    return Exit::success;
}

Exit problem_give(Invocation& call) {
    const Problem problem = problem_argument(call);
    service::give_problem(call.app(), the_judge(), problem, call.text("USER"));
    print_note(fmt::format("{} belongs to {}.", problem.id, call.text("USER")));
    return Exit::success;
}

boost::json::object term_line_json(const service::TermSheet& sheet, const service::TermLine& line) {
    boost::json::object scores;
    boost::json::object open;
    boost::json::array excused;
    boost::json::array dropped;
    for (std::size_t i = 0; const auto& grade : line.grades) {
        const auto& id = sheet.work[i++].id;
        scores[id] = nullptr;
        if (!grade) {
            continue;
        }
        if (grade->excused) {
            excused.emplace_back(id);
        } else {
            (grade->open ? open : scores)[id] = json_number(grade->score);
        }
        if (grade->dropped) {
            dropped.emplace_back(id);
        }
    }
    return {{"id", line.student.name},
            {"name", line.student.display_name},
            {"average", line.average ? json_number(*line.average) : nullptr},
            {"grades", scores},
            {"open", open},
            {"excused", excused},
            {"dropped", dropped}};
}

Exit class_grades(Invocation& call) {
    if (call.option("--for")) {
        return print_for_platform(call, call.text("CLASS"));
    }
    const bool csv = wants_csv(call);
    auto& app = call.app();
    const auto sheet = service::term_sheet(app, the_judge(), call.text("CLASS"));
    boost::json::array items;
    std::vector<std::vector<std::string>> rows{{"ID", "NAME", "AVERAGE"}};
    for (const auto& work : sheet.work) {
        rows.front().push_back(sheet.is_weighted() ? fmt::format("{}:{}", work.id, work.term_weight) : work.id);
    }
    for (const auto& line : sheet.lines) {
        const auto& [student, grades, average] = line;
        auto& row = rows.emplace_back(
            std::vector{student.name, student.display_name, average ? fmt::to_string(*average) : "-"});
        for (const auto& grade : grades) {
            row.push_back(grade ? service::grade_text(*grade) : "-");
        }
        items.push_back(term_line_json(sheet, line));
    }
    csv ? print_bytes(service::grades_csv(sheet)) : call.json() ? print_json(items) : print_table(rows);
    return Exit::success;
}

}  // namespace

std::vector<Command> class_commands() {
    using enum Parameter::Kind;
    const Parameter name{"CLASS", required, "The class's name"};
    return {
        {"class create",
         "Create a class, and print the code with which students join it",
         {{"ID", required, "Its name"}},
         "class create 3A",
         class_create},
        {"class list", "List the classes", {}, "class list", class_list},
        {"class edit",
         "Change how the term's average is worked out",
         {name, {"--drop-lowest", optional, "How many homework grades each student's average may leave out", "N"}},
         "class edit 3A --drop-lowest 2",
         class_edit},
        {"class add",
         "Add users to a class, or change their role in it",
         {name,
          {"USER", list, "Their user names"},
          {"--role", optional, "student (the default), assistant or teacher", "ROLE"}},
         "class add 3A wang --role teacher",
         class_add},
        {"class members", "List who is in a class", {name}, "class members 3A", class_members},
        {"class remove",
         "Take a user out of a class; their work stays",
         {name, {"USER", required, "The user's name"}},
         "class remove 3A s041",
         class_remove},
        {"class code",
         "Show, replace or withdraw the code with which students join",
         {name, {"--new", flag, "Make a new code"}, {"--close", flag, "Let nobody join by a code"}},
         "class code 3A --new",
         class_code},
        {"class grades",
         "Show the term's grades, for homework and contests",
         {name, csv_parameter, platform_parameter},
         "class grades 3A --csv > term.csv",
         class_grades},
        {"problem give",
         "Let a teacher change a problem, as she can those that she made",
         {problem_parameter, {"USER", required, "The teacher's user name"}},
         "problem give sum wang",
         problem_give},
    };
}

}  // namespace gavel::cli
