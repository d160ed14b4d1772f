// Teams and their members.
#include <boost/json/array.hpp>
#include <boost/json/object.hpp>

#include "judge/cli/arguments.hpp"
#include "judge/cli/commands.hpp"
#include "judge/cli/commands/contest_changes.hpp"
#include "judge/cli/output.hpp"
#include "judge/service/teams/forming.hpp"

namespace gavel::cli {
namespace {

boost::json::array user_names_json(const std::vector<User>& users) {
    boost::json::array names;
    for (const User& user : users) {
        names.emplace_back(user.name);
    }
    return names;
}

Exit print_teams(const Invocation& call, const std::vector<service::Team>& teams, bool as_list) {
    boost::json::array items;
    std::vector<std::vector<std::string>> rows{{"ID", "NAME", "MEMBERS", "INVITED"}};
    for (const auto& team : teams) {
        boost::json::object item{{"id", team.id}, {"name", team.name}};
        item["members"] = user_names_json(team.members);
        item["invited"] = user_names_json(team.invited);
        items.push_back(std::move(item));
        rows.push_back({team.id, team.name, service::names_text(team.members), service::names_text(team.invited)});
    }
    call.json() ? print_json(as_list ? items : items.front()) : print_table(rows);
    return Exit::success;
}

service::TeamForm team_form_argument(const Invocation& call) {
    return {.name = call.option("--name"), .members = call.option("--members")};
}

service::ManagedTeam team_argument(Invocation& call) {
    return service::managed_team(call.app(), the_judge(), call.text("ID"));
}

Exit team_create(Invocation& call) {
    return print_teams(call, {service::create_team(call.app(), the_judge(), call.text("ID"), team_form_argument(call))},
                       false);
}

Exit team_list(Invocation& call) {
    return print_teams(call, service::managed_teams(call.app(), the_judge()), true);
}

Exit team_edit(Invocation& call) {
    auto& app = call.app();
    const auto judge = the_judge();
    const auto team = team_argument(call);
    const auto edit = [&] { return service::edit_team(app, judge, team, team_form_argument(call)); };
    for (const auto& contest : service::contests_of_team(app, team)) {
        if (!contest.is_under_way(judge.now)) {
            continue;
        }
        if (const auto effect = service::effect_of(app, judge, contest.id, edit); !effect.changes.empty()) {
            print_note(fmt::format("This changes the standings of {}:", contest.id));
            print_effect(effect);
        }
    }
    return print_teams(call, {edit()}, false);
}

Exit team_delete(Invocation& call) {
    service::delete_team(call.app(), the_judge(), team_argument(call));
    print_note(fmt::format("Deleted {}. Contests that have started keep it.", call.text("ID")));
    return Exit::success;
}

Exit team_allow(Invocation& call) {
    const auto allowed = class_argument(call, "CLASS");
    service::allow_teams(call.app(), the_judge(), allowed, call.text("SIZE"));
    const int size = service::team_size_in(call.app(), allowed.id);
    print_note(fmt::format("The students of {} can form {}.", allowed.id,
                           size == 0 ? "no teams" : fmt::format("teams of up to {}", size)));
    return Exit::success;
}

}  // namespace

std::vector<Command> team_commands() {
    using enum Parameter::Kind;
    const Parameter id{"ID", required, "The team's id"};
    const Parameter name{"--name", optional, "Its name on boards (default: the id)", "TEXT"};
    return {
        {"team create",
         "Make a team of users, to enter in contests with --teams",
         {id, {"--members", required, "Their user names", "LIST"}, name},
         "team create red --members s041,s042,s043 --name \"Red Pandas\"",
         team_create},
        {"team list", "List the teams", {}, "team list", team_list},
        {"team edit",
         "Change a team's name or members; finished contests keep the members that they had",
         {id, {"--members", optional, "All of their user names", "LIST"}, name},
         "team edit red --members s041,s042,s050",
         team_edit},
        {"team delete", "Delete a team; contests that have started keep it", {id}, "team delete red", team_delete},
        {"team allow",
         "Let the students of a class form their own teams",
         {{"CLASS", required, "The class"}, {"SIZE", required, "The most members of a team; 0 to allow no more teams"}},
         "team allow club 3",
         team_allow},
    };
}

}  // namespace gavel::cli
