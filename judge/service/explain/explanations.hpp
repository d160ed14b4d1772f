// Explanations as each viewer may see them, and the coach's say in that.
#pragma once

#include <boost/json/value.hpp>

#include <optional>
#include <vector>

#include "judge/model/explanation.hpp"
#include "judge/service/problems/ownership.hpp"
#include "judge/service/submissions/submissions.hpp"
#include "judge/store/explanations.hpp"

namespace gavel::service {

// `none`: there is nothing to explain, or not for this viewer. `off`: because of a contest or the coach's switch.
BOOST_DEFINE_ENUM_CLASS(ExplanationStatus, none, off, pending, done)

struct ExplanationView {
    ExplanationStatus status = ExplanationStatus::none;
    std::optional<Explanation> explanation;  // Done without one: nothing was found.
    bool released = false;                   // The author sees it in full although it comes from a hidden test.
};

// Asks for the explanation if it is missing or stale; the submission's topic tells of its arrival.
[[nodiscard]] ExplanationView view_explanation(App& app, const Viewer& viewer, const SubmissionView& view);

// The same explanation, with all of its input however long that is.
[[nodiscard]] std::optional<Explanation> whole_explanation(App& app, const Viewer& viewer, const SubmissionView& view);

// Null, or {kind, message, input, expected, output, line} with the fields that apply.
[[nodiscard]] boost::json::value explanation_json(const std::optional<Explanation>& explanation);

// The rest is for admins; the caller has checked that.
[[nodiscard]] store::ExplanationRules explanation_rules(App& app, const Problem& problem);
void set_explanation_rules(App& app, const Viewer& admin, const EditableProblem& problem,
                           const store::ExplanationRules& rules);
// Lasts until the explanation is replaced.
void release_explanation(App& app, const Admin& admin, SubmissionId id, bool released);

// Submissions that fail on the same input.
struct Mistake {
    std::vector<Submission> submissions;  // Newest first.
    Explanation explanation;              // Of the first of them; it has a counterexample.
    int authors = 0;
};

struct Mistakes {
    std::vector<Mistake> groups;  // Those of the most authors first.
    int pending = 0;              // Not explained yet; they are asked for.
};

// Among the explanations that the viewer may see.
[[nodiscard]] Mistakes common_mistakes(App& app, const Viewer& viewer, const ContestId& contest);

}  // namespace gavel::service
