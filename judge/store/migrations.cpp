#include "judge/store/migrations.hpp"

#include <fmt/core.h>

#include <stdexcept>

namespace gavel::store {
namespace {

constexpr int gavel_application_id = 0x6761766c;  // "gavl"

std::map<std::string, std::int64_t> row_counts(Database& db) {
    std::map<std::string, std::int64_t> counts;
    for (const auto& table : db.all(
             column<std::string>, "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%'")) {
        counts[table] = db.first(column<std::int64_t>, fmt::format(R"(SELECT count(*) FROM "{}")", table)).value();
    }
    return counts;
}

void run_migration(Database& db, std::string_view name, std::string_view script) {
    const auto fail = [&](std::string_view fault, std::string_view table) {
        throw std::runtime_error{
            fmt::format("the upgrade {} would {} {}, so the database is unchanged", name, fault, table)};
    };
    auto before = row_counts(db);
    db.run_script(std::string{script});
    for (const auto& [table, count] : row_counts(db)) {
        if (count < before[table]) {
            fail("lose rows of", table);
        }
    }
    if (const auto table = db.first(column<std::string>, "PRAGMA foreign_key_check")) {
        fail("leave rows without their parents in", *table);
    }
}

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

void migrate(Database& db, const Migrations& scripts) {
    const auto format = static_cast<std::size_t>(format_of(db));
    db.run_script("PRAGMA journal_mode = WAL");  // A new file is not in this mode, nor is a backup.
    if (format == scripts.size()) {
        return;
    }
    // With foreign keys on, dropping a table to rebuild it would delete its children. This cannot change inside a
    // transaction.
    db.run_script("PRAGMA foreign_keys = OFF");
    const std::shared_ptr<Database> restoring{&db, [](Database* own) { own->run_script("PRAGMA foreign_keys = ON"); }};
    Transaction transaction{db};
    for (auto script = std::next(scripts.begin(), format_of(db)); script != scripts.end(); ++script) {
        run_migration(db, script->first, script->second);
    }
    db.run_script(
        fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}", gavel_application_id, scripts.size()));
    transaction.commit();
}

}  // namespace gavel::store
