// Creating, importing and changing contests.
#include <boost/algorithm/string/join.hpp>
#include <boost/describe/enum_to_string.hpp>
#include <boost/json/array.hpp>
#include <boost/json/object.hpp>

#include "judge/cli/commands.hpp"
#include "judge/cli/commands/contest_changes.hpp"
#include "judge/cli/commands/contest_entrant_commands.hpp"
#include "judge/cli/commands/setting_flags.hpp"
#include "judge/cli/output.hpp"
#include "judge/cli/sentences.hpp"
#include "judge/model/dates.hpp"
#include "judge/service/contests/directory.hpp"
#include "judge/service/contests/editing.hpp"
#include "judge/service/contests/importing.hpp"
#include "judge/service/contests/scoreboard.hpp"
#include "judge/service/contests/special_times.hpp"
#include "judge/service/problems/catalogue.hpp"
#include "problems/contest_listing.hpp"
#include "support/json_line.hpp"

namespace gavel::cli {
namespace {

using contest::Contest;

service::ContestForm form_argument(const Invocation& call) {
    return given_settings(call, service::contest_settings());
}

std::string phase_name(const Contest& contest) {
    return boost::describe::enum_to_string(contest.schedule.phase(current_time()), "");
}

boost::json::object contest_json(service::App& app, const Contest& contest) {
    boost::json::array problems;
    for (const auto& problem : contest.problems) {
        problems.push_back(
            boost::json::object{{"label", problem.label},
                                {"id", problem.id.empty() ? boost::json::value{} : boost::json::value(problem.id)},
                                {"title", problem.title},
                                {"weight", json_number(problem.weight)}});
    }
    return settings_json({{"id", contest.id},
                          {"phase", phase_name(contest)},
                          {"end", dates::format_iso(contest.schedule.end())},
                          {"last_end", dates::format_iso(contest.last_moment())},
                          {"frozen", contest.is_frozen(current_time())},
                          {"zone", contest.zone},
                          {"problems", problems},
                          {"sources_open", contest.sources_open}},
                         service::contest_settings(), app, contest);
}

Exit print_contest(Invocation& call, const Contest& contest) {
    if (call.json()) {
        print_json(contest_json(call.app(), contest));
        return Exit::success;
    }
    const auto form = service::filled_form(service::contest_settings(), call.app(), contest);
    const auto& schedule = contest.schedule;
    const auto shown = [&](Time time) { return dates::format_time(time, contest.zone); };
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
    if (!contest.special_times.empty()) {
        for (const auto& entrant :
             service::holding_results(*service::contest_record(call.app(), contest.id), current_time())) {
            add("Waits for", fmt::format("{}, until {}", entrant.id, shown(contest.closes(entrant.terms))));
        }
    }
    add("Own time", form.own_time == "0" ? "" : *form.own_time);
    add("Rules", *form.rules + (*form.exam ? ", as an exam" : ""));
    add("Feedback", form.feedback == "verdicts" ? "" : *form.feedback);
    add("Languages", *form.languages);
    add("Open to", contest.open ? "every user" : "its entrants");
    add("Board", contest.board_published ? "published, with user names" : "");
    add("Classes", *form.classes);
    add("Users", *form.users);
    add("Teams", *form.teams);
    std::vector<std::string> readable;
    for (const auto& problem : contest.problems) {
        add("Problem " + problem.label,
            fmt::format("{} ({})", problem.title, problem.id.empty() ? "not mapped" : problem.id));
        if (const Time now = current_time();
            now < schedule.start && service::visible_problem(call.app(), {.now = now}, problem.id)) {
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
        items.push_back(contest_json(call.app(), contest));
        rows.push_back({contest.id, phase_name(contest), dates::format_time(contest.schedule.start, contest.zone),
                        dates::format_whole_seconds(contest.schedule.duration), contest.title});
    }
    call.json() ? print_json(items) : print_table(rows);
    return Exit::success;
}

Exit contest_show(Invocation& call) {
    return print_contest(call, service::find_contest(call.app(), the_judge(), call.text("ID")));
}

Exit change_and_print(Invocation& call, const std::string& id,
                      const std::function<Contest(service::App&, const Admin&)>& change) {
    Contest changed;
    const bool done = change_contest(call, id, [&](auto& app, auto& judge) { changed = change(app, judge); });
    return done ? print_contest(call, changed) : Exit::success;
}

Exit contest_create(Invocation& call) {
    const auto& id = call.text("ID");
    return change_and_print(
        call, id, [&](auto& app, auto& judge) { return service::create_contest(app, judge, id, form_argument(call)); });
}

Exit contest_edit(Invocation& call) {
    const auto& id = call.text("ID");
    return change_and_print(call, id, [&](auto& app, auto& judge) {
        return service::edit_contest(app, judge, contest_argument(call), form_argument(call));
    });
}

Exit contest_copy(Invocation& call) {
    return change_and_print(call, call.text("NEW_ID"), [&](auto& app, auto& judge) {
        return service::copy_contest(app, judge, contest_argument(call), call.text("NEW_ID"), form_argument(call));
    });
}

Exit contest_extend(Invocation& call) {
    if (const auto name = call.option("--user")) {
        return extend_one_entrant(call, *name);
    }
    if (call.flag("--take-back")) {
        throw bad_input("--take-back needs --user. To shorten it for everyone, edit its duration.");
    }
    return change_and_print(call, call.text("ID"), [&](auto& app, auto& judge) {
        return service::extend_contest(app, judge, contest_argument(call), call.text("TIME"),
                                       call.flag("--count-late"));
    });
}

Exit contest_end(Invocation& call) {
    const auto end = call.flag("--everyone") ? service::end_for_everyone : service::end_contest;
    return change_and_print(call, call.text("ID"),
                            [&](auto& app, auto& judge) { return end(app, judge, contest_argument(call)); });
}

Exit contest_import(Invocation& call) {
    const std::string source = call.text("SOURCE");
    const std::string id = call.option("--id").value_or("");
    const auto form = form_argument(call);
    const auto imported =
        problems::holds_files(source)
            ? service::import_contest(call.app(), the_judge(), id, source, form, print_progress)
            : service::import_feed(call.app(), the_judge(), id, file_bytes(source, service::max_feed_size), form);
    for (const auto& problem : imported.problems.imported) {
        for (const Message& note : problem.notes) {
            print_note(fmt::format("{}: {}", problem.id, one_line(note.english())));
        }
    }
    for (const Message& refusal : imported.problems.refusals) {
        print_note("Refused " + one_line(refusal.english()));
    }
    for (const Message& note : imported.notes) {
        print_note(note.english());
    }
    if (imported.teams > 0) {
        print_note(fmt::format("Imported {} and {}.", counted(static_cast<std::int64_t>(imported.teams), "team"),
                               counted(static_cast<std::int64_t>(imported.submissions), "submission")));
    }
    print_contest(call, service::find_contest(call.app(), the_judge(), imported.id));
    return imported.problems.refusals.empty() ? Exit::success : Exit::refused;
}

Exit contest_delete(Invocation& call) {
    service::delete_contest(call.app(), the_judge(), contest_argument(call));
    print_note(fmt::format("Deleted {}. Its submissions stay, for their authors and its staff.", call.text("ID")));
    return Exit::success;
}

}  // namespace

std::vector<Command> contest_setup_commands() {
    using enum Parameter::Kind;
    const Parameter id{"ID", required, "The contest's id"};
    const auto& settings = service::contest_settings();
    return {
        {"contest create", "Create a contest", with_settings({id}, settings, 3),
         "contest create week1 --start \"2027-01-09 14:00\" --duration 3h --problems sum,maze --freeze 1h",
         contest_create},
        {"contest list", "List the contests", {}, "contest list", contest_list},
        {"contest show", "Show a contest's settings", {id}, "contest show week1", contest_show},
        {"contest edit", "Change the settings that you give, even while it runs",
         with_settings({id, dry_run_parameter}, settings), "contest edit week1 --start +10m", contest_edit},
        {"contest extend",
         "Give everyone more time, or one entrant",
         {id,
          {"TIME", required, "Such as 15m"},
          {"--user", optional, "Only this user or team; it adds to the extra time that she has", "NAME"},
          {"--take-back", flag, "With --user: take that much of her extra time back"},
          {"--count-late", flag, "After the end: also count what has been sent since"},
          dry_run_parameter},
         "contest extend week1 15m",
         contest_extend},
        {"contest end",
         "End a running contest now",
         {id, {"--everyone", flag, "Also end extra time and sittings, and cancel those to come"}},
         "contest end week1",
         contest_end},
        {"contest copy", "Create a contest with another's settings, named entrants and ghosts",
         with_settings({id, {"NEW_ID", required, "The copy's id"}}, settings, 1),
         "contest copy week1 week2 --start \"2027-01-16 14:00\" --problems sort,paths", contest_copy},
        {"contest import",
         "Create a contest from a real one's problems, or its event feed, whose teams become ghosts to race",
         with_settings({{"SOURCE", required, "A contest's folder or archive, or an event feed in NDJSON; - for stdin"},
                        {"--id", optional, "The new contest's id (default: its own)", "ID"}},
                       settings),
         "contest import regional2026/ --start \"2027-01-09 14:00\"", contest_import},
        {"contest delete", "Delete a contest; its submissions stay", {id}, "contest delete week1", contest_delete},
    };
}

}  // namespace gavel::cli
