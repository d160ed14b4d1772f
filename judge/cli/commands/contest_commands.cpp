// What a coach does while a contest runs: entrants, questions and announcements.
#include <boost/algorithm/string/join.hpp>
#include <boost/describe/enum_to_string.hpp>
#include <boost/json/array.hpp>
#include <boost/json/object.hpp>

#include <limits>

#include "judge/cli/arguments.hpp"
#include "judge/cli/commands.hpp"
#include "judge/cli/commands/contest_changes.hpp"
#include "judge/cli/commands/contest_entrant_commands.hpp"
#include "judge/cli/output.hpp"
#include "judge/model/dates.hpp"
#include "judge/service/contests/clarifications.hpp"
#include "judge/service/contests/entrants.hpp"
#include "judge/service/contests/exchange.hpp"

namespace gavel::cli {
namespace {

Exit contest_entrants(Invocation& call) {
    boost::json::array items;
    std::vector<std::vector<std::string>> rows{{"ID", "NAME", "CLASS", "STATUS", ""}};
    const auto contest = contest_argument(call);
    const auto entrants = service::list_entrants(call.app(), contest.id);
    for (const auto& entrant : entrants) {
        const std::string status = boost::describe::enum_to_string(entrant.status, "");
        items.push_back(boost::json::object{{"id", entrant.id},
                                            {"name", entrant.name},
                                            {"class", entrant.group},
                                            {"status", status},
                                            {"ghost", entrant.ghost},
                                            {"time", time_json(contest, entrant.terms)},
                                            {"members", service::members_json(entrant)}});
        rows.push_back(
            {entrant.id, entrant.name, entrant.group, status, entrant.ghost ? "ghost" : member_names(entrant)});
    }
    call.json() ? print_json(items) : print_table(rows);
    return Exit::success;
}

Exit change_entrants(Invocation& call, const std::string& done,
                     const std::function<void(service::App&, const Viewer&)>& change) {
    if (change_contest(call, call.text("ID"), change)) {
        print_note(done);
    }
    return Exit::success;
}

Exit contest_add_entrants(Invocation& call) {
    const auto names = boost::join(call.list("NAME"), ", ");
    return change_entrants(call, fmt::format("Added {}.", names), [&](auto& app, auto& judge) {
        service::add_entrants(app, judge, contest_argument(call), names);
    });
}

Exit contest_remove_entrant(Invocation& call) {
    return change_entrants(call, fmt::format("Removed {}.", call.text("NAME")), [&](auto& app, auto& judge) {
        service::remove_entrant(app, judge, contest_argument(call), call.text("NAME"));
    });
}

Exit contest_mark(Invocation& call) {
    return change_entrants(
        call, fmt::format("{} is {}.", call.text("NAME"), call.text("STATUS")), [&](auto& app, auto& judge) {
            service::set_entrant_status(app, judge, contest_argument(call), call.text("NAME"), call.text("STATUS"));
        });
}

Exit contest_clarifications(Invocation& call) {
    boost::json::array items;
    std::vector<std::vector<std::string>> rows{{"NUMBER", "FROM", "PROBLEM", "STATE", "QUESTION", "ANSWER"}};
    const auto clarifications = service::list_clarifications(call.app(), the_judge(), call.text("ID"));
    for (const auto& c : clarifications) {
        items.push_back(
            boost::json::object{{"id", number(c.id)},
                                {"asker", c.asker},
                                {"problem", c.problem},
                                {"asked_at", dates::format_iso(c.asked_at)},
                                {"question", c.question},
                                {"answer", c.answered_at ? boost::json::value(c.answer) : boost::json::value{}},
                                {"public", c.is_public}});
        const std::string state = !c.answered_at ? "unanswered" : c.is_public ? "public" : "private";
        rows.push_back({std::to_string(number(c.id)), c.asker, c.problem, state, c.question, c.answer});
    }
    call.json() ? print_json(items) : print_table(rows);
    return Exit::success;
}

Exit contest_answer(Invocation& call) {
    const contest::ClarificationId question{*call.integer("NUMBER", 1, std::numeric_limits<std::int64_t>::max())};
    service::answer_clarification(call.app(), the_judge(),
                                  service::answerable_work(call.app(), the_judge(), call.text("ID")), question,
                                  call.text("TEXT"), call.flag("--public"));
    print_note(call.flag("--public") ? "Answered in public." : "Answered.");
    return Exit::success;
}

Exit contest_announce(Invocation& call) {
    const auto id =
        service::announce(call.app(), the_judge(), service::answerable_work(call.app(), the_judge(), call.text("ID")),
                          call.option("--problem").value_or(""), call.text("TEXT"));
    call.json() ? print_json(boost::json::object{{"id", number(id)}}) : print_note("Announced.");
    return Exit::success;
}

}  // namespace

std::vector<Command> contest_commands() {
    using enum Parameter::Kind;
    const Parameter id{"ID", required, "The contest's id"};
    return {
        {"contest entrants", "List who takes part", {id}, "contest entrants week1", contest_entrants},
        {"contest add-entrants",
         "Name more entrants, such as latecomers",
         {id, {"NAME", list, "Their user names, or the ids of teams"}, dry_run_parameter},
         "contest add-entrants week1 s041 s042",
         contest_add_entrants},
        {"contest remove-entrant",
         "Take a user or a team out of a contest",
         {id, {"NAME", required, "The user's name, or the team's id"}, dry_run_parameter},
         "contest remove-entrant week1 s041",
         contest_remove_entrant},
        {"contest mark",
         "Mark an entrant as unofficial (unranked) or disqualified (off the board)",
         {id,
          {"NAME", required, "A user's name, or a team's or a ghost's id"},
          {"STATUS", required, "official, unofficial or disqualified"},
          dry_run_parameter},
         "contest mark week1 s041 unofficial",
         contest_mark},
        {"contest clarifications",
         "List the questions, answers and announcements",
         {id},
         "contest clarifications week1",
         contest_clarifications},
        {"contest answer",
         "Answer a question",
         {id,
          {"NUMBER", required, "From 'gavel contest clarifications'"},
          {"TEXT", required, "The answer"},
          {"--public", flag, "Show the question and the answer to everyone"}},
         "contest answer week1 3 \"Yes, n may be 0.\" --public",
         contest_answer},
        {"contest announce",
         "Show a message on every open page of the contest",
         {id, {"TEXT", required, "The message"}, {"--problem", optional, "The problem that it is about", "LABEL"}},
         "contest announce week1 \"The second sample was corrected.\" --problem B",
         contest_announce},
    };
}

}  // namespace gavel::cli
