// Setting ladders, and how far each student has come.
#include "judge/cli/commands.hpp"
#include "judge/cli/commands/setting_flags.hpp"
#include "judge/cli/output.hpp"
#include "judge/service/classes/grade_sheets.hpp"
#include "judge/service/classes/ladders.hpp"

namespace gavel::cli {
namespace {

Exit print_ladder(Invocation& call, const contest::Contest& ladder) {
    boost::json::array sections;
    std::vector<std::vector<std::string>> rows{{"SECTION", "PROBLEMS"}};
    for (const auto& [name, positions] : service::sections_of(ladder)) {
        std::vector<ProblemId> ids;
        std::ranges::transform(positions, std::back_inserter(ids), [&](auto at) { return ladder.problems[at].id; });
        sections.push_back(
            boost::json::object{{"name", name}, {"problems", boost::json::array(ids.begin(), ids.end())}});
        rows.push_back({name, fmt::to_string(fmt::join(ids, ", "))});
    }
    call.json()
        ? print_json(settings_json({{"id", ladder.id}, {"class", ladder.classes.front()}, {"sections", sections}},
                                   service::ladder_settings(), call.app(), ladder))
        : print_table(rows);
    return Exit::success;
}

Exit ladder_create(Invocation& call) {
    auto& app = call.app();
    return print_ladder(call, service::create_ladder(app, the_judge(), call.text("ID"), class_argument(call, "--class"),
                                                     given_settings(call, service::ladder_settings())));
}

Exit ladder_edit(Invocation& call) {
    const auto ladder = service::editable_homework(call.app(), the_judge(), call.text("ID"));
    return print_ladder(
        call, service::edit_ladder(call.app(), the_judge(), ladder, given_settings(call, service::ladder_settings())));
}

Exit ladder_progress(Invocation& call) {
    const auto sheet = service::grade_sheet(call.app(), the_judge(), call.text("ID"));
    service::require_ladder(sheet.work);
    const auto sections = service::sections_of(sheet.work);
    boost::json::array items;
    std::vector<std::vector<std::string>> rows{{"ID", "NAME"}};
    std::ranges::transform(sections, std::back_inserter(rows.front()), &service::Section::name);
    for (const auto& grade : sheet.grades) {
        auto& row = rows.emplace_back(std::vector{grade.student.id, grade.student.name});
        boost::json::array parts;
        for (const auto& section : sections) {
            const int solved = section.solved_in(grade);
            parts.push_back(boost::json::object{
                {"name", section.name}, {"solved", solved}, {"problems", section.positions.size()}});
            row.push_back(fmt::format("{}/{}", solved, section.positions.size()));
        }
        items.push_back(boost::json::object{{"id", grade.student.id},
                                            {"name", grade.student.name},
                                            {"solved", std::ranges::count_if(grade.marks, &contest::Mark::solved)},
                                            {"sections", parts}});
    }
    call.json() ? print_json(items) : print_table(rows);
    return Exit::success;
}

}  // namespace

std::vector<Command> ladder_commands() {
    using enum Parameter::Kind;
    const Parameter id{"ID", required, "The ladder's id"};
    return {
        {"ladder create", "Give a class problems in sections, with no deadline and no grade",
         with_settings({id, {"--class", required, "The class", "CLASS"}}, service::ladder_settings(), 1),
         "ladder create steps --class club --problems \"Basics: sum,max; Search: maze\"", ladder_create},
        {"ladder edit", "Change the settings that you give", with_settings({id}, service::ladder_settings()),
         "ladder edit steps --description \"Do each section in order.\"", ladder_edit},
        {"ladder progress",
         "Show how many problems each student has solved in each section",
         {id},
         "ladder progress steps",
         ladder_progress},
    };
}

}  // namespace gavel::cli
