// Taking backups, by hand or by the clock, and going back to one.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <thread>
#include <vector>

#include "judge/service/app.hpp"
#include "support/refusal.hpp"

namespace gavel::service {

enum class Overwrite { refuse, allow };

// An earlier backup of this installation is always replaced, and the database itself never.
// It needs no room on the data's disk, and so does not upgrade the database.
void back_up(const config::Settings& settings, const std::filesystem::path& file, Overwrite overwrite);
// Into the folder of backups, under a name made of the occasion and the time. Returns the file.
std::filesystem::path back_up_for(App& app, std::string_view occasion);

struct Backup {
    std::filesystem::path file;
    std::string occasion;
    Time taken_at;
    ByteSize size;
};

// Those that gavel has put into the folder of backups; the newest first.
[[nodiscard]] std::vector<Backup> list_backups(const config::Settings& settings);
// Takes a scheduled backup unless the newest one holds the same, and deletes the oldest beyond the configured number.
void back_up_if_changed(App& app);
// When the newest scheduled backup was taken.
[[nodiscard]] std::optional<Time> last_scheduled_backup(const config::Settings& settings);

// Checks all of the file before it changes anything. Returns where the database that it replaced is kept.
[[nodiscard]] std::optional<std::filesystem::path> restore(const config::Settings& settings,
                                                           const std::filesystem::path& file, Overwrite overwrite);

// Takes the configured backups for as long as it lives, and deletes the oldest.
class BackupSchedule {
public:
    explicit BackupSchedule(App& app);

private:
    std::jthread thread_;
};

}  // namespace gavel::service
