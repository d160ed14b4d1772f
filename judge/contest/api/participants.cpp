// Who takes part in a contest: teams with their groups and organizations, persons and accounts.
#include <boost/json/array.hpp>

#include "judge/contest/api/collections.hpp"
#include "judge/contest/api/values.hpp"

namespace gavel::contest::api {
namespace {

// Those on the board, and whoever has only asked a question or is the client, since clarifications and accounts must
// refer to a team.
std::vector<Entrant> listed_teams(const View& view) {
    std::vector<Entrant> listed;
    std::unordered_set<std::string> users{""};
    const auto add = [&](const Entrant& entrant) {
        listed.push_back(entrant);
        for (const Person& person : entrant.people()) {
            users.insert(person.id);
        }
    };
    const auto add_off_the_board = [&](const std::string& user) {
        if (!users.contains(user)) {
            Entrant entrant = view.entrant_of(user);
            entrant.status = EntrantStatus::disqualified;
            add(entrant);
        }
    };
    for (const Entrant& entrant : view.record->entrants) {
        if (entrant.status != EntrantStatus::disqualified) {
            add(entrant);
        }
    }
    for (const Clarification& clarification : view.details.clarifications) {
        add_off_the_board(clarification.asker);
    }
    if (view.client.takes_part()) {
        add_off_the_board(view.client.user);
    }
    return listed;
}

boost::json::object team_account(const View& view, const Person& person, const Entrant& team) {
    return {{"id", identifier(person.id)},   {"username", person.id},
            {"name", person.name},           {"type", "team"},
            {"team_id", view.team_id(team)}, {"person_id", identifier(person.id)}};
}

}  // namespace

Collection groups(const View& /*view*/) {
    return collection_of(
        {{{"id", official_group}, {"name", "Official"}}, {{"id", unofficial_group}, {"name", "Unofficial"}}});
}

Collection organizations(const View& view) {
    std::vector<boost::json::object> listed;
    std::unordered_set<std::string> seen{""};
    for (const Entrant& team : listed_teams(view)) {
        if (seen.insert(team.group).second) {
            listed.push_back({{"id", identifier(team.group)}, {"name", team.group}, {"formal_name", team.group}});
        }
    }
    return collection_of(std::move(listed));
}

Collection teams(const View& view) {
    std::vector<boost::json::object> listed;
    for (const Entrant& team : listed_teams(view)) {
        const bool official = team.status == EntrantStatus::official;
        boost::json::object object{
            {"id", view.team_id(team)}, {"label", team.id}, {"name", team.name}, {"hidden", !official}};
        auto& group_ids = object["group_ids"].emplace_array();
        if (team.status != EntrantStatus::disqualified) {
            group_ids.emplace_back(official ? official_group : unofficial_group);
        }
        if (!team.group.empty()) {
            object["organization_id"] = identifier(team.group);
        }
        listed.push_back(std::move(object));
    }
    return collection_of(std::move(listed));
}

Collection persons(const View& view) {
    std::vector<boost::json::object> listed;
    for (const Entrant& team : listed_teams(view)) {
        for (const Person& person : team.people()) {
            listed.push_back({{"id", identifier(person.id)}, {"name", person.name}, {"role", "contestant"}});
            listed.back()["team_ids"].emplace_array().emplace_back(view.team_id(team));
        }
    }
    return collection_of(std::move(listed));
}

std::optional<boost::json::object> own_account(const View& view) {
    const Client& client = view.client;
    if (client.user.empty()) {
        return std::nullopt;
    }
    if (client.takes_part()) {
        return team_account(view, {client.user, client.name}, view.entrant_of(client.user));
    }
    boost::json::object account{
        {"id", identifier(client.user)}, {"username", client.user}, {"name", client.name}, {"type", nullptr}};
    if (client.rights.all_work) {
        account["type"] = client.is_admin ? "admin" : "judge";
    }
    return account;
}

Collection accounts(const View& view) {
    std::vector<boost::json::object> listed;
    if (auto own = own_account(view)) {
        listed.push_back(std::move(*own));
    }
    if (view.client.rights.all_work && !view.client.is_resolver) {
        for (const Entrant& team : listed_teams(view)) {
            for (const Person& person : team.people()) {
                if (person.id != view.client.user) {
                    listed.push_back(team_account(view, person, team));
                }
            }
        }
    }
    return collection_of(std::move(listed));
}

}  // namespace gavel::contest::api
