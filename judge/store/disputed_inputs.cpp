#include "judge/store/disputed_inputs.hpp"

#include "judge/model/verdict.hpp"
#include "judge/store/explanations.hpp"

namespace gavel::store {
namespace {

constexpr int most_disputed_inputs = 5;

}  // namespace

std::vector<SubmissionId> voting_submissions(Database& db, const ProblemId& problem, std::size_t count) {
    return db.all(column<SubmissionId>,
                  "SELECT max(id) FROM submissions WHERE problem = ? AND verdict = ? AND NOT ignored "
                  "GROUP BY user ORDER BY min(id) LIMIT ?",
                  problem, Verdict::accepted, count);
}

void save_disputed_input(Database& db, const ProblemId& problem, std::string_view revision,
                         const DisputedInput& dispute) {
    if (revision != explained_revision(db, problem)) {
        return;
    }
    db.execute("INSERT OR REPLACE INTO disputed_inputs VALUES (?, ?, ?, ?, ?, ?, ?)", problem, revision,
               Bytes{dispute.input}, Bytes{dispute.expected}, Bytes{dispute.output}, dispute.against, dispute.votes);
    db.execute(
        "DELETE FROM disputed_inputs WHERE problem = ?1 AND input NOT IN (SELECT input FROM disputed_inputs "
        "WHERE problem = ?1 AND revision = ?2 ORDER BY length(input), input LIMIT ?3)",
        problem, revision, most_disputed_inputs);
}

std::vector<DisputedInput> disputed_inputs(Database& db, const ProblemId& problem) {
    return db.all(
        [](Rows& row) {
            DisputedInput dispute;
            row.read(dispute.input, dispute.expected, dispute.output, dispute.against, dispute.votes);
            return dispute;
        },
        "SELECT input, expected, output, against, votes FROM disputed_inputs WHERE problem = ? AND revision = ? "
        "ORDER BY length(input), input",
        problem, explained_revision(db, problem));
}

}  // namespace gavel::store
