// Submissions, their sources and their finished judgings.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "judge/model/source.hpp"
#include "judge/model/submission.hpp"
#include "judge/model/user.hpp"
#include "judge/store/database.hpp"

namespace gavel::store {

// Stores who sent what and when. Queuing it is the caller's next step.
[[nodiscard]] SubmissionId insert_submission(Database& db, const Submission& submission, const Source& source,
                                             const std::optional<std::string>& once);
[[nodiscard]] std::optional<SubmissionId> find_by_once(Database& db, std::string_view once);

[[nodiscard]] std::optional<Submission> find_submission(Database& db, SubmissionId id);
// Where to look for the submissions that one user may see, so that a list reads few others. It grants nothing.
struct SubmissionScope {
    UserId author{};
    std::vector<ContestId> works;
    std::vector<ClassId> classes;  // Their members' submissions, and those of their deleted works.
    bool has_team_mates = false;
};

// Newest first.
[[nodiscard]] std::vector<Submission> find_submissions(Database& db, const SubmissionFilter& filter, int count,
                                                       const std::optional<SubmissionScope>& scope = {});
[[nodiscard]] Source load_source(Database& db, SubmissionId id);
// The judging that counts, and its result; empty until there is one.
[[nodiscard]] std::optional<JudgingId> current_judging(Database& db, SubmissionId id);
[[nodiscard]] std::optional<Result> result_of(Database& db, SubmissionId id);
// Result::groups, without reading the rest.
[[nodiscard]] std::vector<GroupScore> group_scores_of(Database& db, SubmissionId id);
// Oldest first, without those of previews that were not applied.
[[nodiscard]] std::vector<Judging> judgings_of(Database& db, SubmissionId id);

// Of the user's latest program; empty before the first.
[[nodiscard]] std::string last_language(Database& db, UserId user);
// Both count what her team mates have sent for their team.
[[nodiscard]] std::set<ProblemId> tried_problems(Database& db, UserId user);
// By one of the submissions that `counts` takes or, in an output-only task, by the best of each test among them.
[[nodiscard]] bool has_solved(Database& db, UserId user, const ProblemId& problem,
                              const std::function<bool(SubmissionId)>& counts);
[[nodiscard]] int count_accepted(Database& db, const ProblemId& problem);
// Among the students of those classes, or else among all but admins. A problem that none has solved is left out.
[[nodiscard]] std::map<ProblemId, int> count_solvers(Database& db, const std::optional<std::vector<ClassId>>& classes);

// Makes a finished judging the one that counts, unless a later one already does.
void adopt_judging(Database& db, JudgingId judging);
void set_ignored(Database& db, SubmissionId id, bool ignored, std::string_view reason);
void set_override(Database& db, SubmissionId id, Verdict verdict, double score, std::string_view reason);
void clear_override(Database& db, SubmissionId id);

// Announces the submission and its contests.
void note_submission_change(Database& db, SubmissionId id);

}  // namespace gavel::store
