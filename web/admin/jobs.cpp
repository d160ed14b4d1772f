#include "web/admin/jobs.hpp"

#include "web/admin/page.hpp"
#include "web/admin/routes.hpp"
#include "web/core/errors.hpp"
#include "web/core/live.hpp"

namespace gavel::web {
namespace {

constexpr std::array job_kinds{&contest_import_job, &import_job, &verification_job};

Data job_data(Context& ctx, const std::string& key) {
    const auto job = store::find_job(ctx.app.db(), key);
    const auto kind =
        std::ranges::find_if(job_kinds, [&](const JobKind* known) { return job && known->name == job->kind; });
    if (kind == job_kinds.end()) {
        throw_not_found();
    }
    return {{"title", ctx.tr((*kind)->title, job->subject)},
            {"tab", (*kind)->tab},
            {"back", (*kind)->back(*job)},
            {"progress", ctx.message(service::progress_of(ctx.app, *job))},
            {"result", job->finished_at && !job->failure ? (*kind)->findings_html(ctx, *job) : ""},
            {"error", ctx.message(job->failure.value_or(Message{}))},
            {"finished", job->finished_at.has_value()}};
}

Response show_job(Context& ctx, const Request& request) {
    const Data job = job_data(ctx, request.param("key"));
    const bool finished = job.at("finished").as_bool();
    return render_admin_page(ctx, job.at("tab").as_string(),
                             {.name = "admin/job",
                              .title = std::string{job.at("title").as_string()},
                              .live = finished ? "" : std::string{request.path()} + "/events",
                              .refresh_without_script = !finished},
                             job);
}

Response follow_job(Context& ctx, const Request& request) {
    const std::string& key = request.param("key");
    std::ignore = job_data(ctx, key);
    return live_staff_page(ctx, {store::topic::job(key)}, [key](Context& now) {
        const Data job = job_data(now, key);
        return LiveView{.regions = {{"job", render_fragment(now, "admin/job_state", job)}},
                        .finished = job.at("finished").as_bool()};
    });
}

}  // namespace

http::Response start_admin_job(Context& ctx, const JobKind& kind, std::string subject, service::JobWork work) {
    const store::JobRecord job{.kind = std::string{kind.name}, .subject = std::move(subject)};
    return http::see_other("/admin/jobs/" + service::start_job(ctx.app, job, std::move(work)));
}

Routes admin_job_routes() {
    return {{"GET", "/admin/jobs/{key}", show_job, Access::staff},
            {"GET", "/admin/jobs/{key}/events", follow_job, Access::staff}};
}

}  // namespace gavel::web
