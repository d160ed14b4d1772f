// Single values that belong to the installation.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "judge/store/database.hpp"

namespace gavel::store {

[[nodiscard]] inline std::optional<std::string> option(Database& db, std::string_view name) {
    return db.first(column<std::string>, "SELECT value FROM options WHERE name = ?", name);
}

inline void set_option(Database& db, std::string_view name, std::string_view value) {
    db.execute("REPLACE INTO options VALUES (?, ?)", name, value);
}

}  // namespace gavel::store
