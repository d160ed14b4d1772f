#include "judge/service/operations/backup.hpp"

#include <cctz/time_zone.h>

#include <algorithm>
#include <functional>
#include <mutex>

#include "judge/model/hash.hpp"
#include "judge/service/operations/health.hpp"
#include "judge/store/backup.hpp"
#include "judge/store/migrations.hpp"
#include "judge/store/unavailable.hpp"
#include "support/disk.hpp"
#include "support/file_lock.hpp"
#include "support/log.hpp"

namespace gavel::service {
namespace {

constexpr std::string_view scheduled_occasion = "scheduled";
constexpr std::chrono::minutes backup_check_period{1};

std::filesystem::path backup_folder(const config::Settings& settings) {
    return settings.backup.directory.value_or(settings.data / "backups");
}

std::string backup_name_pattern(std::string_view occasion) {
    return fmt::format("{}-%Y-%m-%dT%H-%M-%E3SZ.db", occasion);
}

std::filesystem::path new_backup_in(const std::filesystem::path& folder, std::string_view occasion) {
    if (!std::filesystem::exists(folder)) {
        create_private_directory(folder);
    }
    return folder / cctz::format(backup_name_pattern(occasion), current_time(), cctz::utc_time_zone());
}

// Files from the future, left by a wrong clock, must neither put backups off nor push the true ones out.
std::vector<Backup> scheduled_backups(const config::Settings& settings) {
    auto backups = list_backups(settings);
    std::erase_if(backups, [now = current_time()](const Backup& each) {
        return each.occasion != scheduled_occasion || each.taken_at > now;
    });
    return backups;
}

void keep_backup_schedule(const std::stop_token& stop, App& app) {
    Time last_look = last_scheduled_backup(app.settings).value_or(Time{});
    while (!stop.stop_requested()) {
        try {
            if (const Time now = current_time(); std::chrono::abs(now - last_look) >= app.settings.backup.period) {
                back_up_if_changed(app);
                last_look = now;
            }
            report_trouble(app, Part::backups, std::nullopt);
        } catch (const std::exception& error) {
            report_trouble(app, Part::backups,
                           say("The scheduled backup fails, and is tried every minute: {0}.", error.what()));
        }
        pause_for(backup_check_period, stop);
    }
}

std::unique_ptr<store::Database> open_for_backup(const config::Settings& settings) {
    const auto lock = FileLock::wait_for(opening_lock_file(settings));
    const auto open = [&](store::Database::Access access) {
        auto db = std::make_unique<store::Database>(database_file(settings), nullptr, access);
        std::ignore = store::format_of(*db);
        return db;
    };
    try {
        return open(store::Database::Access::shared);
    } catch (const store::Unavailable&) {
        // The disk is full and nobody has the database open, or the file for sharing it would be there.
        return open(store::Database::Access::alone);
    }
}

}  // namespace

void back_up(const config::Settings& settings, const std::filesystem::path& file, Overwrite overwrite) {
    const std::filesystem::path target = std::filesystem::weakly_canonical(std::filesystem::absolute(file));
    if (target.string().starts_with(std::filesystem::canonical(database_file(settings)).string())) {
        throw bad_input("{0} is a name that the database itself uses.", file.string());
    }
    const auto db = open_for_backup(settings);
    if (std::filesystem::exists(target)) {
        if (!std::filesystem::is_regular_file(target)) {
            throw bad_input("{0} is not a file. Name the file to write.", file.string());
        }
        if (overwrite == Overwrite::refuse && !std::filesystem::is_empty(target) && !store::is_backup_of(*db, target)) {
            throw Refused{refuse(Refusal::Kind::conflict,
                                 "{0} exists and is no backup of this data directory. Add --force to replace it.",
                                 file.string())};
        }
    }
    store::write_backup(*db, target, target.parent_path());
}

std::filesystem::path back_up_for(App& app, std::string_view occasion) {
    static std::mutex turn;
    const std::lock_guard one_at_a_time{turn};
    const std::filesystem::path folder = backup_folder(app.settings);
    std::filesystem::path file = new_backup_in(folder, occasion);
    // One fixed place, so that what a killed server left there is cleared away.
    const std::filesystem::path staging = folder / fmt::format(".unfinished-{}", occasion);
    std::filesystem::remove_all(staging);
    create_private_directory(staging);
    store::write_backup(app.db(), file, staging);
    std::filesystem::remove(staging);
    return file;
}

std::vector<Backup> list_backups(const config::Settings& settings) {
    std::vector<Backup> backups;
    std::error_code absent;
    for (const auto& entry : std::filesystem::directory_iterator{backup_folder(settings), absent}) {
        for (const char* occasion : {"scheduled", "manual", "before-upgrade", "before-restore"}) {
            if (Time taken;
                cctz::parse(backup_name_pattern(occasion), entry.path().filename(), cctz::utc_time_zone(), &taken) &&
                std::filesystem::is_regular_file(entry.symlink_status(absent))) {
                backups.push_back({entry.path(), occasion, taken, ByteSize{entry.file_size(absent)}});
            }
        }
    }
    std::ranges::sort(backups, std::greater{}, &Backup::taken_at);
    return backups;
}

void back_up_if_changed(App& app) {
    // A backup that nobody asked for must not take the room that submissions need.
    const auto needed = 2 * std::filesystem::file_size(database_file(app.settings)) + least_free_space.bytes;
    if (free_space(backup_folder(app.settings)).bytes < needed) {
        throw store::Unavailable{"cannot write " + backup_folder(app.settings).string() +
                                 ": its disk is full or failing"};
    }
    const auto earlier = scheduled_backups(app.settings);
    const auto file = back_up_for(app, scheduled_occasion);
    // Copies of the same rows are the same bytes, so this misses no kind of change.
    if (!earlier.empty() && hash_of_file(file) == hash_of_file(earlier.front().file)) {
        std::filesystem::remove(file);
        return;
    }
    log::info("backup written to {}", file.string());
    for (std::size_t i = app.settings.backup.keep - 1; i < earlier.size(); ++i) {
        std::filesystem::remove(earlier[i].file);
    }
}

std::optional<Time> last_scheduled_backup(const config::Settings& settings) {
    const auto backups = scheduled_backups(settings);
    return backups.empty() ? std::nullopt : std::optional{backups.front().taken_at};
}

std::optional<std::filesystem::path> restore(const config::Settings& settings, const std::filesystem::path& file,
                                             Overwrite overwrite) {
    const std::filesystem::path database = database_file(settings);
    if (!std::filesystem::is_regular_file(file)) {
        throw Refused{refuse(Refusal::Kind::not_found, "There is no file {0}.", file.string())};
    }
    if (std::filesystem::exists(database) && std::filesystem::equivalent(file, database)) {
        throw bad_input("{0} is a name that the database itself uses.", file.string());
    }
    std::optional<store::Database> backup;
    try {
        store::check_backup(backup.emplace(std::filesystem::absolute(file)));
    } catch (const std::exception& error) {
        throw bad_input("{0} cannot be restored: {1}. Nothing was changed.", file.string(), error.what());
    }

    const auto no_server = lock_out_servers(settings);
    if (!no_server) {
        throw Refused{
            refuse(Refusal::Kind::conflict, "A gavel server is using {0}. Stop it first.", settings.data.string())};
    }
    const auto no_command = FileLock::wait_for(opening_lock_file(settings));
    const bool occupied = std::filesystem::exists(database);
    if (occupied && overwrite == Overwrite::refuse) {
        throw Refused{refuse(Refusal::Kind::conflict, "{0} already holds data. Add --force to replace it.",
                             settings.data.string())};
    }
    const TemporaryDirectory staging{settings.data};
    const std::filesystem::path copy = staging.path() / "restored";
    store::write_backup(*backup, copy, staging.path());
    std::optional<std::filesystem::path> replaced;
    if (occupied) {
        // Not in the configured folder, which may be on another disk.
        replaced = new_backup_in(settings.data / "backups", "before-restore");
        store::move_database(database, *replaced);
    }
    std::filesystem::remove(database.string() + "-wal");
    store::move_database(copy, database);
    return replaced;
}

BackupSchedule::BackupSchedule(App& app) {
    if (app.settings.backup.period.count() > 0) {
        thread_ = std::jthread{keep_backup_schedule, std::ref(app)};
    }
}

}  // namespace gavel::service
