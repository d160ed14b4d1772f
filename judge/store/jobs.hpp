// The record of long work that admins started.
#pragma once

#include <optional>
#include <string>

#include "judge/store/changes.hpp"
#include "judge/store/database.hpp"
#include "support/message.hpp"

namespace gavel::store {

struct JobRecord {
    std::string key;
    std::string kind;
    std::string subject;
    Time started_at;
    std::optional<Time> finished_at;
    std::string findings = "{}";  // JSON.
    std::optional<Message> failure;
};

namespace topic {
inline Topic job(const std::string& key) {
    return "job/" + key;
}
}  // namespace topic

// Creates it, or stores how it ended.
void save_job(Database& db, const JobRecord& job);
[[nodiscard]] std::optional<JobRecord> find_job(Database& db, std::string_view key);
[[nodiscard]] std::optional<JobRecord> latest_job(Database& db, std::string_view kind, std::string_view subject);
[[nodiscard]] std::vector<JobRecord> unfinished_jobs(Database& db);
// For a subject that is deleted, so that a later one of that id has none of its jobs, finished or not.
void detach_jobs(Database& db, std::string_view subject);
// Those that finished before then, except the latest of each kind on each problem.
void delete_old_jobs(Database& db, Time before);

}  // namespace gavel::store
