// Long work that an admin starts and watches. It goes on when the browser leaves, and its findings outlast a restart.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "judge/service/app.hpp"
#include "judge/store/jobs.hpp"
#include "support/refusal.hpp"

namespace gavel::service {

// Takes what the job is doing now.
using JobProgress = std::function<void(const Message&)>;
// Returns its findings as JSON, or throws Refused.
using JobWork = std::function<std::string(const JobProgress&, const std::stop_token&)>;

// `job` gives the kind, the subject and any first findings. Returns its key.
std::string start_job(App& app, store::JobRecord job, JobWork work);

// Empty before its first report.
[[nodiscard]] Message progress_of(App& app, const store::JobRecord& job);

// For a server that starts: marks the jobs that an earlier one left, and runs new ones while the crew lives.
[[nodiscard]] WorkQueue::Crew serve_jobs(App& app);

}  // namespace gavel::service
