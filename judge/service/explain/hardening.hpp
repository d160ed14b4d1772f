// Finding and adding the tests that a problem lacks. For admins; the caller has checked that.
#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "judge/pipeline/harden/harden.hpp"
#include "judge/service/problems/test_editing.hpp"

namespace gavel::service {

inline constexpr std::chrono::seconds default_harden_budget{120};
inline constexpr std::chrono::seconds longest_harden_budget{3600};

struct HardenReport {
    pipeline::Hardening findings;
    std::vector<SubmissionId> wrongly_accepted;
};

// Changes nothing. `on_progress` is called on any thread, one call at a time.
[[nodiscard]] OrRefusal<HardenReport> harden_problem(
    App& app, const Problem& problem, std::chrono::milliseconds budget,
    const std::function<void(const pipeline::HardenProgress&)>& on_progress, const std::stop_token& stop = {});

// Adds the report's proposals as hidden tests, and says how many were new.
[[nodiscard]] OrRefusal<int> apply_hardening(App& app, const Viewer& admin, const Problem& problem,
                                             const HardenReport& report);

// A server hardens one problem at a time, and remembers the latest run on each until it stops.
struct HardenRun {
    std::chrono::seconds budget{};
    Time started_at;
    pipeline::HardenProgress progress;
    std::shared_ptr<const HardenReport> report;
    std::optional<Refusal> failure;
    std::optional<int> added_tests;

    [[nodiscard]] bool is_running() const { return !report && !failure; }
};

inline const store::Topic hardening_topic = "hardening";

[[nodiscard]] OrRefusal<> request_hardening(App& app, const Problem& problem, std::chrono::seconds budget, Time now);
[[nodiscard]] std::optional<HardenRun> latest_hardening(App& app, const Problem& problem);
[[nodiscard]] OrRefusal<int> apply_latest_hardening(App& app, const Viewer& admin, const Problem& problem);
// Carries out requests until it is asked to stop.
void serve_hardening_requests(App& app, const std::stop_token& stop);

}  // namespace gavel::service
