// What hangs on a class and its members, for deleting them together.
#pragma once

#include <set>
#include <vector>

#include "judge/model/user.hpp"
#include "judge/store/database.hpp"

namespace gavel::store {

// Marks a member's account as one that the class's teachers may delete with it. So is one that the site's roster gave.
void entrust(Database& db, const ClassId& id, UserId user);
[[nodiscard]] bool is_entrusted(Database& db, const ClassId& id, UserId user);

// Members of a class.
struct MemberTies {
    std::set<UserId> entrusted;
    std::set<UserId> own_problems;
    std::set<UserId> work_elsewhere;  // Results, a place or a team outside the class's own work.
    std::set<UserId> invited_elsewhere;
};

[[nodiscard]] MemberTies ties_of_members(Database& db, const ClassId& id, const std::vector<ContestId>& own_work,
                                         Time now);

struct SentCount {
    int submissions = 0;
    int comments = 0;
};

[[nodiscard]] SentCount count_sent_by(Database& db, const std::vector<UserId>& users);
[[nodiscard]] SentCount count_sent_for(Database& db, const std::vector<ContestId>& work,
                                       const std::vector<UserId>& except = {});

// Takes the class's name off the boards that outlast it, because a new class may take the name.
void unlabel_entrants(Database& db, const ClassId& id);

}  // namespace gavel::store
