// Everything that the use cases of one process share.
#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <thread>
#include <vector>

#include "config/languages.hpp"
#include "config/settings.hpp"
#include "judge/pipeline/cache.hpp"
#include "judge/service/activity.hpp"
#include "judge/service/events.hpp"
#include "judge/service/explain/turns.hpp"
#include "judge/service/rate_limit.hpp"
#include "judge/service/slot_pool.hpp"
#include "support/file_lock.hpp"
#include "support/memo.hpp"
#include "support/message.hpp"
#include "support/places.hpp"
#include "support/semaphore.hpp"
#include "support/wakeup.hpp"
#include "support/work_queue.hpp"

namespace gavel::explain {
struct TaskFacts;
}

namespace gavel::service {

[[nodiscard]] pipeline::Environment environment_of(const config::Settings& settings);

[[nodiscard]] std::filesystem::path database_file(const config::Settings& settings);
// Held by the server while it runs.
[[nodiscard]] std::filesystem::path server_lock_file(const config::Settings& settings);
// Takes that lock, in a data directory that it creates if need be. Empty while a server runs.
[[nodiscard]] std::optional<FileLock> lock_out_servers(const config::Settings& settings);
// Held while a process opens the database.
[[nodiscard]] std::filesystem::path opening_lock_file(const config::Settings& settings);

inline constexpr int most_running_jobs = 4;

struct CachedContest;
struct CachedRuns;
class Calendar;
struct PackedTask;
struct RenderedMarkdown;
struct SignInState;
struct Ticket;

// Thread-safe.
class App {
public:
    // Creates the data directory and the database, or brings them up to date.
    explicit App(config::Settings configured);
    ~App();

    // The calling thread's own connection.
    [[nodiscard]] store::Database& db();
    [[nodiscard]] pipeline::Cache cache() const { return {environment.cache, environment.cache_limit}; }

    const config::Settings settings;
    const pipeline::Environment environment;
    // As they are offered: one that only workers have counts as installed here, but not in the environment.
    const std::vector<config::Language> languages;
    Events events;
    SlotPool slots;
    Activity activity;
    RateLimit rate_limit;
    Semaphore password_hashes;
    // Rung after each commit of this process, so that its own changes are published without delay.
    Wakeup commits;
    Places places;

    WorkQueue long_jobs{most_running_jobs};
    Guarded<std::map<std::string, Message>> job_progress;
    WorkQueue idle_work{1024};
    Turns explanation_turns{std::max(settings.slots, 1)};
    // By the hash of the secret, so that the time of a look-up tells nothing about it.
    Guarded<std::map<Hash, std::weak_ptr<const Ticket>>> tickets;

    Memo<ProblemId, const Task, store::Serial> tasks{256};
    Memo<std::shared_ptr<const Task>, const PackedTask> packed_tasks{16};
    Memo<ProblemId, const explain::TaskFacts, Hash> task_facts{16};
    Memo<Hash, const std::string> recordings{64};
    Memo<std::pair<Hash, std::string>, const RenderedMarkdown> rendered_texts{64};
    Memo<std::monostate, const Calendar, store::Serial> calendar{1};
    Memo<ContestId, CachedContest> contests{32};
    Memo<ContestId, CachedRuns> contest_runs{8};
    // So that each request of an API client does not cost a slow hash.
    Memo<Hash, const bool> checked_passwords{4096};
    Memo<std::monostate, SignInState> sign_in_state{1};

private:
    std::mutex mutex_;
    std::map<std::thread::id, std::unique_ptr<store::Database>> connections_;
};

}  // namespace gavel::service
