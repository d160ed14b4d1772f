#include "judge/store/jobs.hpp"

#include "judge/model/json.hpp"

namespace gavel::store {
namespace {

const std::string select_jobs = "SELECT key, kind, subject, started_at, finished_at, findings, failure FROM jobs ";

JobRecord read_job(Rows& row) {
    JobRecord job;
    row.read(job.key, job.kind, job.subject, job.started_at, job.finished_at, job.findings);
    job.failure = decode<std::optional<Message>>(row.get<std::string_view>());
    return job;
}

}  // namespace

void save_job(Database& db, const JobRecord& job) {
    Transaction transaction{db};
    db.execute(
        "INSERT INTO jobs VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7) "
        "ON CONFLICT DO UPDATE SET finished_at = ?5, findings = ?6, failure = ?7",
        job.key, job.kind, job.subject, job.started_at, job.finished_at, job.findings, encode(job.failure));
    note_change(db, topic::job(job.key));
    transaction.commit();
}

std::optional<JobRecord> find_job(Database& db, std::string_view key) {
    return db.first(read_job, select_jobs + "WHERE key = ?", key);
}

std::optional<JobRecord> latest_job(Database& db, std::string_view kind, std::string_view subject) {
    return db.first(read_job, select_jobs + "WHERE kind = ? AND subject = ? ORDER BY started_at DESC", kind, subject);
}

std::vector<JobRecord> unfinished_jobs(Database& db) {
    return db.all(read_job, select_jobs + "WHERE finished_at IS NULL");
}

void detach_jobs(Database& db, std::string_view subject) {
    db.execute("UPDATE jobs SET subject = subject || ' (deleted)' WHERE subject = ?", subject);
}

void delete_old_jobs(Database& db, Time before) {
    db.execute(
        "DELETE FROM jobs AS j WHERE finished_at < ? AND (subject NOT IN (SELECT id FROM problems) OR started_at < "
        "(SELECT max(started_at) FROM jobs WHERE kind = j.kind AND subject = j.subject))",
        before);
}

}  // namespace gavel::store
