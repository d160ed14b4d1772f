#include "judge/store/migrations.hpp"

#include <fmt/core.h>

#include <stdexcept>

namespace gavel::store {
namespace {

constexpr int gavel_application_id = 0x6761766c;  // "gavl"

}  // namespace

int latest_format() {
    return static_cast<int>(migration_files().size());
}

int format_of(Database& db) {
    const Transaction snapshot{db, Transaction::Mode::read};
    const bool empty = !db.query("SELECT 1 FROM sqlite_schema").next();
    if (!empty && db.first(column<int>, "PRAGMA application_id") != gavel_application_id) {
        throw std::runtime_error{"the database file is not gavel's"};
    }
    const int format = db.first(column<int>, "PRAGMA user_version").value();
    if (format > latest_format()) {
        throw std::runtime_error{fmt::format(
            "the database has format {}, from a newer release of gavel; this one reads up to {}. Upgrade gavel", format,
            latest_format())};
    }
    return format;
}

void migrate(Database& db) {
    const int format = format_of(db);
    db.run_script("PRAGMA journal_mode = WAL");  // A new file is not in this mode, nor is a backup.
    if (format == latest_format()) {
        return;
    }
    Transaction transaction{db};
    const auto& scripts = migration_files();
    for (auto script = std::next(scripts.begin(), format_of(db)); script != scripts.end(); ++script) {
        db.run_script(std::string{script->second});
    }
    db.run_script(
        fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}", gavel_application_id, latest_format()));
    transaction.commit();
}

}  // namespace gavel::store
