// Brings a database to the format of this release.
#pragma once

#include <map>
#include <string_view>

#include "judge/store/database.hpp"

namespace gavel::store {

using Migrations = std::map<std::string_view, std::string_view>;

// The scripts in migrations/, by name. The database's user_version counts those that it has had.
[[nodiscard]] const Migrations& migration_files();

[[nodiscard]] int latest_format();
// Zero for an empty database. Throws for one from a newer release or another program.
[[nodiscard]] int format_of(Database& db);

// Applies the missing scripts, all or none. A script may rebuild a table, or drop one; it is refused if a table that
// remains has lost rows, or if a foreign key points nowhere.
void migrate(Database& db, const Migrations& scripts = migration_files());

}  // namespace gavel::store
