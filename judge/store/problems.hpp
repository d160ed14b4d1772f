// Problems and their revisions.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "judge/model/problem.hpp"
#include "judge/model/revision.hpp"
#include "judge/store/database.hpp"

namespace gavel::store {

[[nodiscard]] std::vector<Problem> all_problems(Database& db);
[[nodiscard]] std::optional<Problem> find_problem(Database& db, std::string_view id);
void set_hidden(Database& db, const ProblemId& id, bool hidden);

// The version of a bundled problem; empty for any other.
[[nodiscard]] std::optional<std::string> bundle_of(Database& db, const ProblemId& id);
void set_bundle(Database& db, const ProblemId& id, const std::optional<std::string>& bundle);

// Of that revision, or else of the latest. Empty when there is none such.
[[nodiscard]] std::optional<ProblemState> find_state(Database& db, const ProblemId& id,
                                                     std::optional<RevisionNumber> number = std::nullopt);
// The problem must exist.
[[nodiscard]] Task load_task(Database& db, const ProblemId& id);
// What the import brought that the latest revision was made from. Empty for a problem that was never imported.
[[nodiscard]] std::optional<Task> package_of(Database& db, const ProblemId& id);
// The newest `count`, newest first.
[[nodiscard]] std::vector<Revision> revisions_of(Database& db, const ProblemId& id, int count);

struct NewRevision {
    Time made_at;
    std::optional<std::string> author;
    std::vector<Message> changes;
    const Task* package = nullptr;           // What an import brought.
    std::optional<RevisionNumber> restores;  // For a revert.
};

// Creates the problem if need be. The contents that the state refers to are kept for as long as the problem is.
void add_revision(Database& db, const ProblemId& id, const ProblemState& state, const NewRevision& revision);

}  // namespace gavel::store
