#include "judge/cli/commands/grade_sheet.hpp"

#include "judge/cli/arguments.hpp"
#include "judge/cli/output.hpp"
#include "judge/model/dates.hpp"
#include "judge/service/review/marking.hpp"
#include "support/json_line.hpp"

namespace gavel::cli {
namespace {

// `earned` has the score so far of a grade that awaits its mark.
void add_marking(boost::json::object& item, std::vector<std::string>& row, const contest::Grade& grade,
                 const service::Marking& marking) {
    const auto& part = grade.by_hand;
    const bool outdated = marking.state == service::Marking::State::outdated;
    item["tests"] = json_number(part ? part->tests : grade.earned);
    item["mark"] = part && part->mark ? json_number(*part->mark) : nullptr;
    item["awaits_mark"] = grade.awaits_mark();
    item["mark_outdated"] = outdated;
    if (part) {
        const std::string none = grade.awaits_mark() ? "to come" : "-";
        row.push_back(fmt::to_string(part->tests));
        row.push_back(part->mark ? fmt::format("{}{}", *part->mark, outdated ? " (the work has changed)" : "") : none);
    }
}

}  // namespace

Exit print_grade_sheet(Invocation& call, const service::GradeSheet& sheet) {
    const bool csv = wants_csv(call);
    boost::json::array items;
    std::vector<std::vector<std::string>> rows{{"ID", "NAME", "SCORE", "LATE", "NOTE"}};
    if (sheet.work.hand_share > 0) {
        rows.front().insert(rows.front().end(), {"TESTS", "MARK"});
    }
    const auto markings = service::markings_of(call.app(), sheet);
    for (std::size_t i = 0; const auto& grade : sheet.grades) {
        const auto& student = grade.student;
        const auto score = grade.whole_score();
        items.push_back(boost::json::object{
            {"id", student.id},
            {"name", student.name},
            {"score", score ? json_number(*score) : nullptr},
            {"late", grade.late},
            {"open", contest::is_open(sheet.work, grade, current_time())},
            {"excused", student.terms.excused},
            {"earned", json_number(grade.earned)},
            {"note", student.terms.note},
            {"due", sheet.work.is_ladder() ? boost::json::value{}
                                           : boost::json::value(dates::format_iso(sheet.work.due(student.terms)))}});
        const std::string no_score = student.terms.excused ? "excused" : "-";
        rows.push_back({student.id, student.name, score ? fmt::to_string(*score) : no_score, grade.late ? "late" : "",
                        student.terms.note});
        add_marking(items.back().as_object(), rows.back(), grade, markings[i++]);
    }
    csv ? print_bytes(service::grades_csv(sheet)) : call.json() ? print_json(items) : print_table(rows);
    return Exit::success;
}

}  // namespace gavel::cli
