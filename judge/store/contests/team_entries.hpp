// Teams in contests: who played for each, and the submissions that they share.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "judge/contest/record.hpp"
#include "judge/store/teams.hpp"

namespace gavel::store {

// A team in one contest. It may have been deleted since.
struct TeamEntry {
    TeamNumber number{};
    TeamId id;
    std::string name;
    UserId member{};  // Any one: what is set for her is set for the team.
};

// By id.
[[nodiscard]] std::vector<TeamEntry> team_entries(Database& db, const ContestId& id);
[[nodiscard]] std::optional<TeamEntry> find_team_entry(Database& db, const ContestId& id, std::string_view team);
[[nodiscard]] std::optional<TeamEntry> team_entry_of(Database& db, const ContestId& id, UserId member);
[[nodiscard]] std::vector<ContestId> contests_entered_by(Database& db, TeamNumber team);
[[nodiscard]] bool has_submitted(Database& db, const ContestId& id, TeamNumber team);

// With its present members, none of whom may play for another team there. A former member stays if she has submitted.
void enter_team(Database& db, const contest::Contest& contest, const Team& team);
// A member who is a student of one of its classes stays, on her own.
void withdraw_team(Database& db, const contest::Contest& contest, TeamNumber team);

// The team for which she has her virtual run, with those who run it with her.
[[nodiscard]] std::optional<contest::Entrant> virtual_team_of(Database& db, const ContestId& id, UserId user,
                                                              Time started_at);

// Shares what counts for each team with its members, and nothing else. Call it when entrants or times have changed.
void share_within_teams(Database& db, const contest::Contest& contest);
// Both do nothing for an author without a team.
void share_with_team(Database& db, const ContestId& id, SubmissionId submission, UserId author);
void share_with_virtual_team(Database& db, const ContestId& id, SubmissionId submission, UserId author);

[[nodiscard]] bool is_shared_with(Database& db, SubmissionId submission, UserId mate);
[[nodiscard]] int count_shared_with(Database& db, UserId mate);
// Each author with each mate who shares a submission of hers to that problem, within that work if one is given.
[[nodiscard]] std::set<std::pair<UserId, UserId>> mates_on(Database& db, const ProblemId& problem,
                                                           const std::optional<ContestId>& work);

}  // namespace gavel::store
