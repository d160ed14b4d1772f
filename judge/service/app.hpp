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
#include "judge/service/activity.hpp"
#include "judge/service/events.hpp"
#include "judge/service/rate_limit.hpp"
#include "judge/service/slot_pool.hpp"
#include "support/background_threads.hpp"
#include "support/file_lock.hpp"
#include "support/semaphore.hpp"
#include "support/wakeup.hpp"

namespace gavel::service {

[[nodiscard]] pipeline::Environment environment_of(const config::Settings& settings);

[[nodiscard]] std::filesystem::path database_file(const config::Settings& settings);
// Held by the server while it runs.
[[nodiscard]] std::filesystem::path server_lock_file(const config::Settings& settings);
// Takes that lock, in a data directory that it creates if need be. Empty while a server runs.
[[nodiscard]] std::optional<FileLock> lock_out_servers(const config::Settings& settings);
// Held while a process opens the database.
[[nodiscard]] std::filesystem::path opening_lock_file(const config::Settings& settings);

// Thread-safe.
class App {
public:
    // Creates the data directory and the database, or brings them up to date.
    explicit App(config::Settings configured);
    ~App();

    // The calling thread's own connection.
    [[nodiscard]] store::Database& db();

    // State that one use case keeps between requests, such as a cache: one default-constructed T for each App.
    template <typename T>
    [[nodiscard]] T& state() {
        static constexpr char key{};
        const std::lock_guard lock{mutex_};
        auto& held = states_[&key];
        if (!held) {
            held = std::make_shared<T>();
        }
        return *static_cast<T*>(held.get());
    }

    // Runs work on a thread of its own, which the app outlives. The work must catch its own exceptions.
    void spawn(std::function<void()> work) { background_.start(std::move(work)); }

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

private:
    std::mutex mutex_;
    std::map<std::thread::id, std::unique_ptr<store::Database>> connections_;
    std::map<const void*, std::shared_ptr<void>> states_;
    BackgroundThreads background_;  // Last, so that it ends first.
};

}  // namespace gavel::service
