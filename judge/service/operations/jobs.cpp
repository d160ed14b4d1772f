#include "judge/service/operations/jobs.hpp"

#include "judge/service/accounts/secrets.hpp"
#include "support/log.hpp"

namespace gavel::service {
namespace {

constexpr std::chrono::days job_memory{30};

Message interrupted() {
    return say("The server stopped before this was finished. Start it again.");
}

void run_job(App& app, store::JobRecord job, const JobWork& work, const std::stop_token& stop) {
    const auto report = [&](const Message& progress) {
        (*app.job_progress.lock())[job.key] = progress;
        app.events.publish(store::topic::job(job.key));
    };
    try {
        std::string findings = work(report, stop);
        if (stop.stop_requested()) {
            job.failure = interrupted();
        } else {
            job.findings = std::move(findings);
        }
    } catch (const Refused& refused) {
        job.failure = refused.refusal;
    } catch (const std::exception& error) {
        log::error("{} of {} failed: {}", job.kind, job.subject, error.what());
        job.failure = as_message(error.what());
    }
    app.job_progress.lock()->erase(job.key);
    job.finished_at = current_time();
    store::save_job(app.db(), job);
}

}  // namespace

std::string start_job(App& app, store::JobRecord job, JobWork work) {
    auto place = app.places.take("job", most_running_jobs);
    if (!place) {
        throw Refused{refuse(Refusal::Kind::unavailable, "{0} long jobs are running already. Wait for one to finish.",
                             most_running_jobs)};
    }
    job.key = random_token().substr(0, 16);
    job.started_at = current_time();
    store::delete_old_jobs(app.db(), job.started_at - job_memory);
    store::save_job(app.db(), job);
    app.long_jobs.add(job.key, 0, [&app, job, place = std::move(place), work = std::move(work)](const auto& stop) {
        run_job(app, job, work, stop);
    });
    return job.key;
}

Message progress_of(App& app, const store::JobRecord& job) {
    const auto progress = app.job_progress.lock();
    const auto found = progress->find(job.key);
    return found == progress->end() ? Message{} : found->second;
}

WorkQueue::Crew serve_jobs(App& app) {
    for (store::JobRecord& job : store::unfinished_jobs(app.db())) {
        job.finished_at = current_time();
        job.failure = interrupted();
        store::save_job(app.db(), job);
    }
    return app.long_jobs.start(most_running_jobs);
}

}  // namespace gavel::service
