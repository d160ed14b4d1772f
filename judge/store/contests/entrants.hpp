// Who takes part in each contest, for real or in a virtual run.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "judge/contest/virtual_run.hpp"
#include "judge/model/ids.hpp"
#include "judge/store/database.hpp"

namespace gavel::store {

// Empty unless the user was named, was given a status or has submitted.
[[nodiscard]] std::optional<contest::EntrantStatus> entrant_status(Database& db, const ContestId& id, UserId user);
[[nodiscard]] std::vector<std::string> named_entrants(Database& db, const ContestId& id);

// Those of them who are there already keep their status.
void name_entrants(Database& db, const ContestId& id, std::span<const UserId> users);
// Whoever has submitted or has a status stays an entrant.
void unname_entrants(Database& db, const ContestId& id);
void enter(Database& db, const ContestId& id, UserId user);
void set_entrant_status(Database& db, const ContestId& id, UserId user, contest::EntrantStatus status);
// These return whether there was one.
bool delete_entrant(Database& db, const ContestId& id, UserId user);
bool set_ghost_status(Database& db, const ContestId& id, std::string_view ghost, contest::EntrantStatus status);

[[nodiscard]] std::vector<std::string> all_classes(Database& db);

[[nodiscard]] std::optional<contest::VirtualRun> find_virtual_run(Database& db, const ContestId& id, UserId user);
void save_virtual_run(Database& db, const ContestId& id, UserId user, const contest::VirtualRun& run);

}  // namespace gavel::store
