// Whole copies of the database.
#pragma once

#include <filesystem>

#include "judge/store/database.hpp"

namespace gavel::store {

// Copies one moment's state, and holds no writer up. `file` appears whole and on disk, or not at all; until then the
// copy is in a folder of its own inside `staging`, which must be on the same file system.
void write_backup(Database& db, const std::filesystem::path& file, const std::filesystem::path& staging);

// Reads all of it. Throws std::runtime_error for a file that is damaged, not gavel's, or from a newer release.
void check_backup(Database& backup);

// Whether `file` is a database of the same installation as `db`.
[[nodiscard]] bool is_backup_of(Database& db, const std::filesystem::path& file);

// Renames a database, damaged or not, with its log. Throws Unavailable while another program has it open.
void move_database(const std::filesystem::path& from, const std::filesystem::path& to);

}  // namespace gavel::store
