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

// The one that counts; empty until there is one.
[[nodiscard]] std::optional<JudgingId> judging_of(Database& db, SubmissionId id);
// Empty unless it was made for the judging that counts, and for this revision of the problem.
[[nodiscard]] std::optional<StoredExplanation> find_explanation(Database& db, SubmissionId id, const Hash& revision);
void save_explanation(Database& db, SubmissionId id, JudgingId judging, const Hash& revision,
                      const std::optional<Explanation>& explanation);
void set_released(Database& db, SubmissionId id, bool released);
// The public counterexamples so far, commonest first.
[[nodiscard]] std::vector<std::string> common_counterexamples(Database& db, const Hash& revision, int count);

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
