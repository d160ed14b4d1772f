// Gathers the facts from which contest/rights.hpp decides. Pages, the APIs and event streams all get their answers
// here.
#pragma once

#include <map>
#include <memory>

#include "judge/contest/rights.hpp"
#include "judge/model/problem.hpp"
#include "judge/model/submission.hpp"
#include "judge/service/contests/calendar.hpp"

namespace gavel::service {

using contest::Rights;
using contest::WorkRights;

// For many questions about one viewer, within one request: it reads each fact once.
class RightsReader {
public:
    RightsReader(App& app, Viewer viewer);

    [[nodiscard]] Rights rights_to(const Problem& problem);
    [[nodiscard]] Rights rights_to(const Submission& submission);
    // With submissions of her own or of her team, whose verdicts the viewer may see.
    [[nodiscard]] bool has_solved(const ProblemId& problem);

private:
    const contest::Participation& part_in(const contest::Contest& work);
    contest::ProblemFacts facts_of(const Problem& problem);

    App& app_;
    Viewer viewer_;
    std::shared_ptr<const Calendar> calendar_;
    const contest::Contest* exam_;
    std::map<const contest::Contest*, contest::Participation> parts_;
    std::map<ProblemId, contest::ProblemFacts> submitted_problems_;
};

[[nodiscard]] Rights rights_to(App& app, const Viewer& viewer, const Problem& problem);
[[nodiscard]] Rights rights_to(App& app, const Viewer& viewer, const Submission& submission);
// A contest, an exam or a homework.
[[nodiscard]] WorkRights rights_to(App& app, const Viewer& viewer, const contest::Contest& work);

// The viewer's own part of a record. An attempt whose verdict she may not see is pending, and she has no mark by
// hand until the marks are released.
[[nodiscard]] contest::Record own_record(App& app, const Viewer& viewer, const contest::Contest& work);

}  // namespace gavel::service
