// What a teacher decides for one entrant of a contest or an exam: her time and her grade.
#include "judge/cli/commands/contest_entrant_commands.hpp"

#include <boost/json/object.hpp>

#include "judge/cli/arguments.hpp"
#include "judge/cli/commands.hpp"
#include "judge/cli/commands/contest_changes.hpp"
#include "judge/cli/commands/grade_sheet.hpp"
#include "judge/cli/output.hpp"
#include "judge/model/dates.hpp"
#include "judge/service/classes/contest_grades.hpp"
#include "judge/service/contests/special_times.hpp"

namespace gavel::cli {
namespace {

Exit change_time(Invocation& call, const std::string& name,
                 const std::function<contest::Terms(service::App&, const Admin&)>& change) {
    contest::Terms terms;
    if (!change_contest(call, call.text("ID"), [&](auto& app, auto& judge) { terms = change(app, judge); })) {
        return Exit::success;
    }
    const auto contest = contest_argument(call);
    if (call.json()) {
        auto object = time_json(contest, terms);
        object["id"] = name;
        print_json(object);
    } else {
        const auto shown = [&](Time time) { return dates::format_whole_seconds(time, contest.zone); };
        print_note(service::time_summary(contest, name, terms, shown).english());
    }
    return Exit::success;
}

Exit contest_sitting(Invocation& call) {
    return change_time(call, call.text("NAME"), [&](auto& app, auto& judge) {
        return service::set_entrant_time(app, judge, contest_argument(call), call.text("NAME"),
                                         {.sitting = call.text("--start")});
    });
}

Exit contest_override(Invocation& call) {
    auto& app = call.app();
    service::set_entrant_terms(app, the_judge(), contest_argument(call), call.text("NAME"),
                               {.grade = call.text("--grade"), .note = call.option("--note").value_or("")});
    print_note(fmt::format("Set the grade of {}.", call.text("NAME")));
    return Exit::success;
}

Exit contest_excuse(Invocation& call) {
    auto& app = call.app();
    const bool excused = !call.flag("--undo");
    service::set_entrant_terms(app, the_judge(), contest_argument(call), call.text("NAME"),
                               {.note = call.option("--note"), .excused = excused});
    print_note(fmt::format("{} is {}excused from {}.", call.text("NAME"), excused ? "" : "not ", call.text("ID")));
    return Exit::success;
}

Exit contest_grades(Invocation& call) {
    auto& app = call.app();
    return print_grade_sheet(call, service::contest_grade_sheet(app, the_judge(), call.text("ID")));
}

}  // namespace

boost::json::object time_json(const contest::Contest& contest, const contest::Terms& terms) {
    const auto window = contest.window(terms);
    const auto start = boost::json::value(dates::format_iso(window.start));
    return {{"start", contest.awaits_opening(terms) ? boost::json::value{} : start},
            {"end", dates::format_iso(window.end())},
            {"extra_time_ms", terms.extra_time.count()},
            {"own_sitting", terms.sitting_at.has_value()}};
}

Exit extend_one_entrant(Invocation& call, const std::string& name) {
    const auto more = service::parse_extra_time(call.text("TIME"));
    return change_time(call, name, [&](auto& app, auto& judge) {
        return service::extend_entrant(app, judge, contest_argument(call), name,
                                       call.flag("--take-back") ? -more : more, call.flag("--count-late"));
    });
}

std::vector<Command> contest_entrant_commands() {
    using enum Parameter::Kind;
    const Parameter id{"ID", required, "The contest's id"};
    const Parameter name{"NAME", required, "The user's name, or the team's id"};
    const Parameter note{"--note", optional, "Why; the student sees it with the results", "TEXT"};
    return {
        {"contest sitting",
         "Give one entrant a start of her own, earlier or later; only what she sends then counts",
         {id, name, {"--start", required, "When her time begins; empty to take it back", "TIME"}, dry_run_parameter},
         "contest sitting midterm s041 --start \"2027-01-22 14:00\"",
         contest_sitting},
        {"contest grades",
         "Show every entrant's grade, out of 100",
         {id, csv_parameter},
         "contest grades midterm --csv > midterm.csv",
         contest_grades},
        {"contest override",
         "Set one entrant's grade yourself; the board stays",
         {id, name, {"--grade", required, "Out of 100; empty for the earned one", "NUMBER"}, note},
         "contest override midterm s041 --grade 80 --note \"Oral exam\"",
         contest_override},
        {"contest excuse",
         "Leave a contest or an exam out of one student's average",
         {id, name, note, {"--undo", flag, "Let it count again"}},
         "contest excuse midterm s041 --note \"Ill that day\"",
         contest_excuse},
    };
}

}  // namespace gavel::cli
