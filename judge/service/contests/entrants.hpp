// Who takes part in a contest. For those who run it.
//
// Entrants are the named users and teams, the members of the named classes and, in an open contest, whoever submits
// while it runs. An admin is one only when named.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "judge/contest/record.hpp"
#include "judge/model/user.hpp"
#include "judge/service/app.hpp"
#include "judge/service/contests/editing.hpp"
#include "judge/store/contests/entrants.hpp"
#include "support/refusal.hpp"

namespace gavel::service {

// By name, with the disqualified and the ghosts.
[[nodiscard]] std::vector<contest::Entrant> list_entrants(App& app, std::string_view id);

// `names` is a typed list of users and teams. What a latecomer has already submitted to the contest's problems since
// the start counts.
void add_entrants(App& app, const Viewer& admin, const EditableContest& checked, std::string_view names);
// Refused for a member of one of the contest's classes, who can be disqualified instead.
void remove_entrant(App& app, const Viewer& admin, const EditableContest& checked, std::string_view name);

// `name` is a user's, who need not have submitted yet, or a team's or a ghost's id. `status` is "official",
// "unofficial" or "disqualified".
void set_entrant_status(App& app, const Viewer& admin, const EditableContest& checked, std::string_view name,
                        std::string_view status);

// Of the entrants of an exam who have used more than one.
[[nodiscard]] std::vector<store::Sighting> second_addresses(App& app, const contest::Contest& exam);

}  // namespace gavel::service
