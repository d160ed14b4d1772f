// Who takes part in each contest, for real or in a virtual run.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "judge/contest/virtual_run.hpp"
#include "judge/model/ids.hpp"
#include "judge/model/user.hpp"
#include "judge/store/database.hpp"

namespace gavel::store {

// Empty unless the user is an entrant.
[[nodiscard]] std::optional<contest::EntrantStatus> entrant_status(Database& db, const ContestId& id, UserId user);
[[nodiscard]] std::vector<std::string> named_entrants(Database& db, const ContestId& id);
// The present classes of those who have any, by user name.
using EntrantClasses = std::map<std::string, std::vector<Membership>>;
[[nodiscard]] EntrantClasses classes_of_entrants(Database& db, const ContestId& id);

// Those of them who are there already keep their status.
void name_entrants(Database& db, const ContestId& id, std::span<const User> users);
// Whoever has submitted, has a status or entered with one of its classes stays an entrant.
void unname_entrants(Database& db, const contest::Contest& contest);
// Enters the present students of its classes, and drops former ones of whom it holds nothing.
// Returns whether anyone entered. `joined_at` is for those who join the class after the work was set.
bool enter_classes(Database& db, const contest::Contest& contest, std::optional<Time> joined_at = {});
void enter(Database& db, const ContestId& id, UserId user);
// This and set_terms() apply to her whole team.
void set_entrant_status(Database& db, const ContestId& id, UserId user, contest::EntrantStatus status);
// These return whether there was one.
bool delete_entrant(Database& db, const ContestId& id, UserId user);
bool set_ghost_status(Database& db, const ContestId& id, std::string_view ghost, contest::EntrantStatus status);

// Of contest_entrants, as read_terms() takes them.
inline constexpr std::string_view terms_columns =
    "opened_at, joined_at, due, grade, note, extra_time, sitting_at, excused, hand_mark";
[[nodiscard]] contest::Terms read_terms(Rows& row);

// Empty ones for a user who is no entrant.
[[nodiscard]] contest::Terms terms_of(Database& db, const ContestId& id, UserId user);
void set_terms(Database& db, const ContestId& id, UserId user, const contest::Terms& terms);
// For Contest::special_times.
[[nodiscard]] std::vector<contest::Terms> special_times(Database& db, const ContestId& id);
// Of each user who is an entrant.
[[nodiscard]] std::vector<std::pair<UserId, contest::Terms>> all_terms(Database& db, const ContestId& id);

// SQL for when the work closes for the row `e` of contest_entrants, given SQL for when it does for all. It leaves own
// clocks aside, since nothing is linked between the end of an entrant's own time and the common one.
[[nodiscard]] std::string entrant_closes(std::string_view common_end);

struct Sighting {
    std::string name;
    std::string display_name;
    std::string address;
    Time first_at;
};

[[nodiscard]] bool was_seen_at(Database& db, const ContestId& exam, UserId user, std::string_view address);
void note_address(Database& db, const ContestId& exam, UserId user, std::string_view address, Time now);
// Every address of the entrants who have used more than one, by name and time.
[[nodiscard]] std::vector<Sighting> second_addresses(Database& db, const ContestId& exam);

// The latest first.
[[nodiscard]] std::vector<contest::VirtualRun> virtual_runs_of(Database& db, const ContestId& id, UserId user);
[[nodiscard]] bool has_virtual_run_after(Database& db, UserId user, Time time);
void save_virtual_run(Database& db, const ContestId& id, UserId user, const contest::VirtualRun& run,
                      std::optional<TeamNumber> team = {});
// Her latest, for her team mates too.
void end_virtual_run(Database& db, const ContestId& id, UserId user, Time now);

}  // namespace gavel::store
