#include "judge/service/app.hpp"

#include <algorithm>

#include "judge/service/operations/backup.hpp"
#include "judge/store/contents.hpp"
#include "judge/store/migrations.hpp"
#include "support/log.hpp"

namespace gavel::service {
namespace {

std::vector<config::Language> with_workers_languages(std::vector<config::Language> languages,
                                                     const config::Nats& nats) {
    for (const std::string& id : nats.languages) {
        const auto language = std::ranges::find(languages, id, &config::Language::id);
        if (language == languages.end()) {
            throw std::runtime_error{fmt::format("nats.languages names '{}', which is no language", id)};
        }
        language->installed = language->installed || !nats.url.empty();
    }
    return languages;
}

}  // namespace

pipeline::Environment environment_of(const config::Settings& settings) {
    return {.languages = config::load_languages(settings.languages),
            .cache = settings.cache,
            .cache_limit = settings.cache_limit,
            .hidden = {std::filesystem::absolute(settings.data)}};
}

std::filesystem::path database_file(const config::Settings& settings) {
    return settings.data / "gavel.db";
}

std::filesystem::path server_lock_file(const config::Settings& settings) {
    return settings.data / "server.lock";
}

std::optional<FileLock> lock_out_servers(const config::Settings& settings) {
    if (!std::filesystem::exists(settings.data)) {
        create_private_directory(settings.data);
    }
    return FileLock::try_take(server_lock_file(settings));
}

std::filesystem::path opening_lock_file(const config::Settings& settings) {
    return settings.data / "migration.lock";
}

// A server that leaves all judging to workers still needs one slot, for trial runs and imports.
App::App(config::Settings configured)
    : settings{std::move(configured)},
      environment{environment_of(settings)},
      languages{with_workers_languages(environment.languages, settings.nats)},
      slots{std::max(settings.slots, 1), environment,
            [this](const Hash& hash, const ChunkSink& sink) { store::stream_content(db(), hash, sink); }},
      password_hashes{settings.limits.password_hashes_at_once} {
    const bool fresh = !std::filesystem::exists(database_file(settings));
    if (fresh) {
        create_private_directory(settings.data);
    }
    // Two processes that turn a new file to WAL at once would fail rather than wait for each other.
    const auto lock = FileLock::wait_for(opening_lock_file(settings));
    store::Database& connection = db();
    if (fresh) {
        // SQLite gives its other files the same mode.
        std::filesystem::permissions(database_file(settings),
                                     std::filesystem::perms::owner_read | std::filesystem::perms::owner_write);
    }
    if (const int format = store::format_of(connection); format > 0 && format < store::latest_format()) {
        log::info("upgrading the database; its backup is {}", back_up_for(*this, "before-upgrade").string());
    }
    store::migrate(connection);
}

App::~App() = default;

store::Database& App::db() {
    const std::lock_guard lock{mutex_};
    auto& connection = connections_[std::this_thread::get_id()];
    if (!connection) {
        connection = std::make_unique<store::Database>(database_file(settings), [this] { commits.ring(); });
    }
    return *connection;
}

}  // namespace gavel::service
