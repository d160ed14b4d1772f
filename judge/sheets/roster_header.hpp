// Which row of a roster is its header, and what each column holds.
#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <vector>

#include "judge/sheets/spreadsheet.hpp"

namespace gavel::sheets {

inline constexpr std::size_t max_title_rows = 50;

using ColumnIndex = std::optional<std::size_t>;

struct MemberColumns {
    ColumnIndex user;
    ColumnIndex name;
};

struct Header {
    SheetRow row;
    char separator = ',';
    ColumnIndex user;
    ColumnIndex name;
    ColumnIndex first_name;
    ColumnIndex last_name;
    ColumnIndex group;
    ColumnIndex password;
    // With these each row is a team, and `user` is the column of its id or else of its name.
    std::vector<MemberColumns> members;

    [[nodiscard]] std::vector<ColumnIndex> used() const {
        std::vector columns{user, name, first_name, last_name, group, password};
        for (const auto& member : members) {
            columns.insert(columns.end(), {member.user, member.name});
        }
        return columns;
    }
    [[nodiscard]] auto known_columns() const {
        return user ? std::ranges::count_if(used(), &ColumnIndex::has_value) : 0;
    }
};

// Keeps whichever row near the top names the most columns.
void seek_header(std::span<const SheetRow> rows, char separator, Header& best);
// Throws Refused if none was found, or if two columns have one name.
void check_header(const Header& best);

}  // namespace gavel::sheets
