// Deleting a class with its work, and with the accounts that have no other use.
#pragma once

#include <vector>

#include "judge/contest/contest.hpp"
#include "judge/service/classes/classes.hpp"
#include "judge/store/changes.hpp"
#include "judge/store/class_deletion.hpp"

namespace gavel::service {

struct KeptMember {
    User user;
    Message reason;
};

struct ClassDeletion {
    std::vector<contest::Contest> work;    // Its own, which goes with its grades, marks and questions.
    std::vector<contest::Contest> shared;  // With other classes or with everyone, so it stays.
    std::vector<User> accounts;            // They go.
    std::vector<KeptMember> kept;
    store::SentCount deleted;     // All that those accounts have sent.
    store::SentCount left;        // What others sent for its own work, which stays with them.
    store::Serial last_change{};  // To that work, its grades or its submissions.
    // An empty class of the same name takes its place, since whoever teaches none cannot create one.
    bool starts_afresh = false;
};

// Changes nothing.
[[nodiscard]] ClassDeletion plan_class_deletion(App& app, const Viewer& viewer, const OwnClass& checked);
// Returns what it did.
ClassDeletion delete_class_with_students(App& app, const Viewer& viewer, const OwnClass& checked);

}  // namespace gavel::service
