#include "web/admin/jobs.hpp"

#include <algorithm>
#include <map>
#include <mutex>

#include "judge/service/accounts/secrets.hpp"
#include "support/log.hpp"
#include "web/admin/page.hpp"
#include "web/admin/routes.hpp"
#include "web/core/errors.hpp"
#include "web/core/live.hpp"

namespace gavel::web {
namespace {

constexpr int most_running_jobs = 4;
constexpr std::chrono::hours job_memory{1};

struct AdminJob {
    std::string title;
    std::string back;
    std::string progress;
    std::string result;
    std::string error;
    std::optional<Time> finished_at;
};

// Keys are random, so that an address from before a restart finds no other job.
struct AdminJobs {
    std::mutex mutex;
    std::map<std::string, AdminJob> by_key;
};

store::Topic job_topic(const std::string& key) {
    return "job/" + key;
}

void update_job(service::App& app, const std::string& key, const std::function<void(AdminJob&)>& change) {
    auto& jobs = app.state<AdminJobs>();
    {
        const std::lock_guard lock{jobs.mutex};
        change(jobs.by_key.at(key));
    }
    app.events.publish(job_topic(key));
}

void run_job(Context& ctx, const std::string& key, const AdminWork& work) {
    std::string result;
    std::string error;
    try {
        result = work(
            ctx, [&](std::string_view line) { update_job(ctx.app, key, [&](AdminJob& job) { job.progress = line; }); });
    } catch (const Refused& refused) {
        error = ctx.message(refused.refusal);
    } catch (const std::exception& failure) {
        log::error("an admin's job failed: {}", failure.what());
        error = failure.what();
    }
    update_job(ctx.app, key, [&](AdminJob& job) {
        job.result = result;
        job.error = error;
        job.finished_at = current_time();
    });
}

AdminJob find_job(service::App& app, const std::string& key) {
    auto& jobs = app.state<AdminJobs>();
    const std::lock_guard lock{jobs.mutex};
    const auto found = jobs.by_key.find(key);
    if (found == jobs.by_key.end()) {
        throw_not_found();
    }
    return found->second;
}

Data job_data(const AdminJob& job) {
    return {{"title", job.title},   {"back", job.back},   {"progress", job.progress},
            {"result", job.result}, {"error", job.error}, {"finished", job.finished_at.has_value()}};
}

Response show_job(Context& ctx, const Request& request) {
    const AdminJob job = find_job(ctx.app, request.param("key"));
    return render_admin_page(ctx, "/admin/problems",
                             {.name = "admin/job",
                              .title = job.title,
                              .live = job.finished_at ? "" : std::string{request.path()} + "/events",
                              .refresh_without_script = !job.finished_at},
                             job_data(job));
}

Response follow_job(Context& ctx, const Request& request) {
    const std::string& key = request.param("key");
    std::ignore = find_job(ctx.app, key);
    return live_admin_page(ctx, {job_topic(key)}, [key](Context& now) {
        const AdminJob job = find_job(now.app, key);
        return LiveView{.regions = {{"job", render_fragment(now, "admin/job_state", job_data(job))}},
                        .finished = job.finished_at.has_value()};
    });
}

}  // namespace

http::Response start_admin_job(Context& ctx, std::string title, std::string back, AdminWork work) {
    const std::string key = service::random_token().substr(0, 16);
    auto& jobs = ctx.app.state<AdminJobs>();
    {
        const std::lock_guard lock{jobs.mutex};
        std::erase_if(jobs.by_key, [&](const auto& entry) {
            return entry.second.finished_at && *entry.second.finished_at + job_memory < ctx.viewer.now;
        });
        if (std::ranges::count_if(jobs.by_key, [](const auto& entry) { return !entry.second.finished_at; }) >=
            most_running_jobs) {
            throw Refused{refuse(Refusal::Kind::unavailable,
                                 "{0} long jobs are running already. Wait for one to finish.", most_running_jobs)};
        }
        jobs.by_key[key] = {.title = std::move(title), .back = std::move(back)};
    }
    ctx.app.spawn([own = ctx, key, work = std::move(work)]() mutable {
        // Dropped when the job ends, with the uploads that it holds.
        const AdminWork once = std::move(work);
        run_job(own, key, once);
    });
    return http::see_other("/admin/jobs/" + key);
}

Routes admin_job_routes() {
    return {{"GET", "/admin/jobs/{key}", show_job}, {"GET", "/admin/jobs/{key}/events", follow_job}};
}

}  // namespace gavel::web
