// Changing a problem, and going back.
#pragma once

#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "judge/model/problem.hpp"
#include "judge/model/revision.hpp"
#include "judge/model/user.hpp"
#include "judge/service/app.hpp"
#include "judge/service/problems/ownership.hpp"
#include "judge/service/problems/revisions/file_keys.hpp"
#include "support/refusal.hpp"

namespace gavel::service {

// The one way to edit a problem. `change` gets the latest state, under the write lock, so it should run nothing and
// store nothing; it may throw Refused. If it changes anything, that becomes a revision, which later imports respect.
// `action` is for the record, and reads like a command.
// Where the solution must run to decide how numbers are compared, `change` is rolled back and called once more. So it
// must be safe to repeat, and the caller holds neither a slot nor a transaction.
void revise_problem(App& app, const Viewer& admin, const EditableProblem& problem, std::string_view action,
                    const std::function<void(ProblemState&)>& change);

// Stores a file for add_edited_file. Call it before revise_problem.
[[nodiscard]] Hash store_bytes(App& app, std::string_view bytes, Time now);

// Throws Refused if the problem has been deleted meanwhile.
[[nodiscard]] ProblemState state_of(App& app, const ProblemId& id);
// The newest `count`, newest first.
[[nodiscard]] std::vector<Revision> revisions_of(App& app, const Problem& problem, int count);

// Makes a new revision with the state of an earlier one, and returns it. Without a number it goes one back, and
// further each time.
Revision revert_problem(App& app, const Viewer& admin, const EditableProblem& problem,
                        std::optional<RevisionNumber> to);

[[nodiscard]] inline std::optional<std::string> author_name(const Viewer& admin) {
    return admin.user ? std::optional{admin.user->name} : std::nullopt;
}

}  // namespace gavel::service
