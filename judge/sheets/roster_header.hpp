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
    ColumnIndex email;
    ColumnIndex student_number;
    ColumnIndex platform_id;  // Only Canvas's grade book has one.
    ColumnIndex sections;     // Canvas's sections or Moodle's groups, of which a student may have several.

    [[nodiscard]] bool is_canvas() const { return platform_id.has_value(); }
    // Whether its user names have to be made from what a platform knows.
    [[nodiscard]] bool is_export() const { return is_canvas() || !user; }
    [[nodiscard]] bool is_found() const {
        const bool names_people = name || (first_name && last_name);
        return user || is_canvas() || (names_people && (email || student_number)) || (email && row.cells.size() == 1);
    }
    [[nodiscard]] std::vector<ColumnIndex> used() const {
        std::vector columns{user,     name,  first_name,     last_name,   group,
                            password, email, student_number, platform_id, sections};
        for (const auto& member : members) {
            columns.insert(columns.end(), {member.user, member.name});
        }
        return columns;
    }
    [[nodiscard]] auto known_columns() const {
        return is_found() ? std::ranges::count_if(used(), &ColumnIndex::has_value) : 0;
    }
};

// Keeps whichever row near the top names the most columns.
void seek_header(std::span<const SheetRow> rows, char separator, Header& best);
// A column "name" holds user names, unless it has real ones and there are addresses to make user names from.
void reassign_name_column(Header& header, std::span<const SheetRow> rows);
// Throws Refused if none was found, or if two columns have one name.
void check_header(const Header& best);

}  // namespace gavel::sheets
