// Creating, importing and changing contests.
#include <boost/algorithm/string/join.hpp>
#include <boost/describe/enum_to_string.hpp>
#include <boost/json/array.hpp>
#include <boost/json/object.hpp>

#include "judge/cli/arguments.hpp"
#include "judge/cli/commands.hpp"
#include "judge/cli/output.hpp"
#include "judge/contest/clock.hpp"
#include "judge/service/contests/directory.hpp"
#include "judge/service/contests/editing.hpp"
#include "judge/service/contests/exchange.hpp"
#include "judge/service/problems/catalogue.hpp"

namespace gavel::cli {
namespace {

using contest::Contest;

service::ContestForm form_argument(const Invocation& call) {
    if (call.flag("--open") && call.flag("--closed")) {
        throw bad_input("Give --open or --closed, not both.");
    }
    return {.title = call.option("--title"),
            .start = call.option("--start"),
            .duration = call.option("--duration"),
            .freeze = call.option("--freeze"),
            .rules = call.option("--rules"),
            .penalty = call.option("--penalty"),
            .problems = call.option("--problems"),
            .languages = call.option("--languages"),
            .users = call.option("--users"),
            .classes = call.option("--classes"),
            .open = call.flag("--open") || call.flag("--closed") ? std::optional{call.flag("--open")} : std::nullopt,
            .hide_problems = call.flag("--hide-problems")};
}

std::string phase_name(const Contest& contest) {
    return boost::describe::enum_to_string(contest.schedule.phase(current_time()), "");
}

boost::json::object contest_json(const Contest& contest) {
    boost::json::array problems;
    for (const auto& problem : contest.problems) {
        problems.push_back(
            boost::json::object{{"label", problem.label},
                                {"id", problem.id.empty() ? boost::json::value{} : boost::json::value(problem.id)},
                                {"title", problem.title}});
    }
    const auto& schedule = contest.schedule;
    return {{"id", contest.id},
            {"title", contest.title},
            {"phase", phase_name(contest)},
            {"start", contest::format_iso(schedule.start)},
            {"end", contest::format_iso(schedule.end())},
            {"duration_ms", schedule.duration.count()},
            {"freeze_ms", schedule.freeze.count()},
            {"frozen", contest.is_frozen(current_time())},
            {"zone", contest.zone},
            {"rules", boost::describe::enum_to_string(contest.rules, "")},
            {"penalty", contest.penalty.count()},
            {"problems", problems},
            {"languages", boost::json::array(contest.languages.begin(), contest.languages.end())},
            {"classes", boost::json::array(contest.classes.begin(), contest.classes.end())},
            {"open", contest.open},
            {"sources_open", contest.sources_open}};
}

Exit print_contest(Invocation& call, const Contest& contest) {
    if (call.json()) {
        print_json(contest_json(contest));
        return Exit::success;
    }
    const auto form = service::form_of(call.app(), contest);
    const auto& schedule = contest.schedule;
    const auto shown = [&](Time time) { return contest::format_time(time, contest.zone); };
    std::vector<std::vector<std::string>> rows{{"Contest", fmt::format("{} ({})", contest.id, phase_name(contest))}};
    const auto add = [&](const std::string& name, const std::string& value) {
        if (!value.empty()) {
            rows.push_back({name, value});
        }
    };
    add("Title", contest.title == contest.id ? "" : contest.title);
    add("Start", shown(schedule.start));
    add("Freeze",
        schedule.freeze.count() == 0 ? "" : shown(schedule.freeze_time()) + (contest.thawed ? " (thawed)" : ""));
    add("End", fmt::format("{} ({})", shown(schedule.end()), *form.duration));
    add("Rules", *form.rules);
    add("Languages", *form.languages);
    add("Open to", contest.open ? "everyone" : "its entrants");
    add("Classes", *form.classes);
    add("Users", *form.users);
    std::vector<std::string> readable;
    for (const auto& problem : contest.problems) {
        add("Problem " + problem.label,
            fmt::format("{} ({})", problem.title, problem.id.empty() ? "not mapped" : problem.id));
        if (const Time now = current_time();
            now < schedule.start && service::find_problem(call.app(), {.now = now}, problem.id)) {
            readable.push_back(problem.id);
        }
    }
    print_table(rows);
    if (!readable.empty()) {
        print_note(fmt::format(
            "Students can already read {}. To hide them until the start: gavel contest edit {} --hide-problems",
            boost::join(readable, ", "), contest.id));
    }
    return Exit::success;
}

Exit contest_list(Invocation& call) {
    boost::json::array items;
    std::vector<std::vector<std::string>> rows{{"ID", "PHASE", "START", "DURATION", "TITLE"}};
    for (const auto& contest : service::list_contests(call.app(), the_judge())) {
        items.push_back(contest_json(contest));
        rows.push_back({contest.id, phase_name(contest), contest::format_time(contest.schedule.start, contest.zone),
                        contest::format_duration(contest.schedule.duration), contest.title});
    }
    call.json() ? print_json(items) : print_table(rows);
    return Exit::success;
}

Exit contest_show(Invocation& call) {
    return print_contest(call, service::find_contest(call.app(), the_judge(), call.text("ID")).value());
}

// The app comes first in each of these, because setting up a new data directory must not make "now" stale.
Exit contest_create(Invocation& call) {
    auto& app = call.app();
    return print_contest(call, service::create_contest(app, the_judge(), call.text("ID"), form_argument(call)).value());
}

Exit contest_edit(Invocation& call) {
    auto& app = call.app();
    return print_contest(call, service::edit_contest(app, the_judge(), call.text("ID"), form_argument(call)).value());
}

Exit contest_copy(Invocation& call) {
    auto& app = call.app();
    return print_contest(
        call,
        service::copy_contest(app, the_judge(), call.text("ID"), call.text("NEW_ID"), form_argument(call)).value());
}

Exit contest_extend(Invocation& call) {
    auto& app = call.app();
    return print_contest(call, service::extend_contest(app, the_judge(), call.text("ID"), call.text("TIME")).value());
}

Exit contest_import(Invocation& call) {
    const auto feed = file_bytes(call.text("FEED"), service::max_feed_size);
    auto& app = call.app();
    const auto imported =
        service::import_contest(app, the_judge(), call.text("--id"), feed, form_argument(call)).value();
    for (const auto& warning : imported.warnings) {
        print_note(warning);
    }
    print_note(fmt::format("Imported {} and {}.", counted(static_cast<std::int64_t>(imported.teams), "team"),
                           counted(static_cast<std::int64_t>(imported.submissions), "submission")));
    return print_contest(call, imported.contest);
}

Exit contest_delete(Invocation& call) {
    service::delete_contest(call.app(), the_judge(), call.text("ID")).value();
    print_note(fmt::format("Deleted {}. Its submissions stay, as practice.", call.text("ID")));
    return Exit::success;
}

// `parameters`, and then the settings, of which the first `needed` are required.
std::vector<Parameter> with_settings(std::vector<Parameter> parameters, std::size_t needed) {
    using enum Parameter::Kind;
    const std::vector<Parameter> settings{
        {"--start", optional, "\"2027-01-09 14:00\", with a zone such as +08:00 if you like; now; +10m", "TIME"},
        {"--duration", optional, "Such as 3h, 90m or 2:30", "LENGTH"},
        {"--problems", optional, "Problem ids, labelled A, B, ... unless written LABEL=ID", "LIST"},
        {"--title", optional, "The title (default: the id)", "TEXT"},
        {"--rules", optional, "icpc (the default) or ioi", "RULES"},
        {"--freeze", optional, "How long before the end the board freezes, such as 1h (default: never)", "LENGTH"},
        {"--penalty", optional, "What a rejection costs under ICPC rules (default: 20)", "MINUTES"},
        {"--languages", optional, "The allowed languages, such as cpp,python3 (default: all)", "LIST"},
        {"--users", optional, "Close it to all but these users and any --classes", "LIST"},
        {"--classes", optional, "Close it to all but these classes and any --users", "LIST"},
        {"--open", flag, "Let every user take part and visitors read the board (the default)"},
        {"--closed", flag, "Let only its entrants see it"},
        {"--hide-problems", flag, "Hide its problems from students until the start"},
    };
    for (std::size_t i = 0; i < settings.size(); ++i) {
        parameters.push_back(settings[i]);
        parameters.back().kind = i < needed ? required : settings[i].kind;
    }
    return parameters;
}

}  // namespace

std::vector<Command> contest_setup_commands() {
    using enum Parameter::Kind;
    const Parameter id{"ID", required, "The contest's id"};
    return {
        {"contest create", "Create a contest", with_settings({id}, 3),
         "contest create week1 --start \"2027-01-09 14:00\" --duration 3h --problems sum,maze --freeze 1h",
         contest_create},
        {"contest list", "List the contests", {}, "contest list", contest_list},
        {"contest show", "Show a contest's settings", {id}, "contest show week1", contest_show},
        {"contest edit", "Change the settings that you give, even while it runs", with_settings({id}, 0),
         "contest edit week1 --start +10m", contest_edit},
        {"contest extend",
         "Give everyone more time",
         {id, {"TIME", required, "Such as 15m"}},
         "contest extend week1 15m",
         contest_extend},
        {"contest copy", "Create a contest with another's settings, named entrants and ghosts",
         with_settings({id, {"NEW_ID", required, "The copy's id"}}, 1),
         "contest copy week1 week2 --start \"2027-01-16 14:00\" --problems sort,paths", contest_copy},
        {"contest import", "Create a contest from an ICPC event feed, with its teams as ghosts to race",
         with_settings({{"FEED", required, "An event feed in NDJSON; - for stdin"},
                        {"--id", required, "The new contest's id", "ID"}},
                       0),
         "contest import event-feed.ndjson --id regional --problems A=sum,C=maze --start +10m", contest_import},
        {"contest delete", "Delete a contest; its submissions stay", {id}, "contest delete week1", contest_delete},
    };
}

}  // namespace gavel::cli
