// Finding and adding the tests that a problem lacks.
#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "judge/explain/harden/harden.hpp"
#include "judge/service/operations/jobs.hpp"
#include "judge/service/problems/ownership.hpp"
#include "judge/service/problems/test_editing.hpp"

namespace gavel::service {

inline constexpr std::chrono::seconds default_harden_budget{120};
inline constexpr std::chrono::seconds longest_harden_budget{3600};

struct HardenReport {
    explain::Hardening findings;
    std::vector<SubmissionId> wrongly_accepted;
};
BOOST_DESCRIBE_STRUCT(HardenReport, (), (findings, wrongly_accepted))

// Changes nothing. `on_progress` is called on any thread, one call at a time.
[[nodiscard]] HardenReport harden_problem(App& app, const Problem& problem, std::chrono::milliseconds budget,
                                          const std::function<void(const explain::HardenProgress&)>& on_progress,
                                          const std::stop_token& stop = {});

// What became of a report's proposals.
struct AppliedHardening {
    int added = 0;     // They are judged from now on.
    int held = 0;      // As a rule, until the inferred rules are confirmed.
    int outdated = 0;  // The rules have changed since, and do not allow them.
};

// Adds the report's proposals as hidden tests.
[[nodiscard]] AppliedHardening apply_hardening(App& app, const Viewer& admin, const EditableProblem& problem,
                                               const HardenReport& report);

// The findings of a job that hardens a problem.
struct HardenRun {
    std::chrono::milliseconds budget = default_harden_budget;
    std::optional<HardenReport> report;
    std::optional<int> added_tests;  // Once the proposals have been applied.
    int held_tests = 0;
    int outdated_tests = 0;
};
BOOST_DESCRIBE_STRUCT(HardenRun, (), (budget, report, added_tests, held_tests, outdated_tests))

// A server hardens one problem at a time.
void request_hardening(App& app, const EditableProblem& problem, std::chrono::seconds budget);
[[nodiscard]] std::optional<store::JobRecord> latest_hardening(App& app, const Problem& problem);
AppliedHardening apply_hardening_job(App& app, const Viewer& admin, const EditableProblem& problem,
                                     std::optional<store::JobRecord> job);

}  // namespace gavel::service
