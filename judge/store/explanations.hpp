// Explanations, the rules for showing them, and drawings.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "judge/model/explanation.hpp"
#include "judge/model/ids.hpp"
#include "judge/model/picture.hpp"
#include "judge/store/database.hpp"

namespace gavel::store {

struct StoredExplanation {
    std::optional<Explanation> explanation;  // Empty: nothing was found.
    bool released = false;
};

// Names the problem's present revision.
[[nodiscard]] std::string explained_revision(Database& db, const ProblemId& problem);
// The one that counts; empty until there is one.
[[nodiscard]] std::optional<JudgingId> judging_of(Database& db, SubmissionId id);
// Empty unless it was made for the judging that counts, and for this revision of the problem.
[[nodiscard]] std::optional<StoredExplanation> find_explanation(Database& db, SubmissionId id,
                                                                std::string_view revision);
// Of a long input, the explanation keeps the start. Only the latest few long ones stay: the other explanations go
// with their inputs, and are made again when someone looks.
void save_explanation(Database& db, SubmissionId id, JudgingId judging, std::string_view revision,
                      std::optional<Explanation> explanation);
[[nodiscard]] std::string long_input_of(Database& db, SubmissionId id);
void set_released(Database& db, SubmissionId id, bool released);
// The public counterexamples so far, commonest first.
[[nodiscard]] std::vector<std::string> common_counterexamples(Database& db, std::string_view revision, int count);

struct Flag {
    SubmissionId submission{};
    std::string input;
    bool cut = false;
    std::string note;
    Time flagged_at;
};

void save_flag(Database& db, const Flag& flag);
void delete_flag(Database& db, SubmissionId id);
[[nodiscard]] bool has_flag(Database& db, SubmissionId id);
// Newest first.
[[nodiscard]] std::vector<Flag> flags_of(Database& db, const ProblemId& problem, int count);

struct ExplanationRules {
    bool enabled = true;
    bool hidden_tests = false;  // Students see counterexamples that were shrunk from hidden tests.
};

[[nodiscard]] ExplanationRules explanation_rules(Database& db, const ProblemId& problem);
void set_explanation_rules(Database& db, const ProblemId& problem, const ExplanationRules& rules);

struct DrawingKey {
    ProblemId problem;
    Hash visualizer;
    Hash input;
    std::string language;
};

struct Drawing {
    std::string token;
    std::vector<std::vector<std::string>> captions;  // By picture and step.
};

[[nodiscard]] std::vector<ProblemId> problems_with_visualizer(Database& db);
[[nodiscard]] std::optional<Drawing> find_drawing(Database& db, const DrawingKey& key);
// Drops what the problem's earlier visualizers drew.
void save_drawing(Database& db, const DrawingKey& key, const std::string& token, const std::vector<Picture>& pictures);
[[nodiscard]] std::optional<std::string> find_frame(Database& db, std::string_view token, std::int64_t picture,
                                                    std::int64_t step);

}  // namespace gavel::store
