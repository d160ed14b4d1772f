// A list of students or of teams, as a spreadsheet saves it.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "support/byte_size.hpp"

namespace gavel::sheets {

inline constexpr std::size_t max_roster_rows = 20'000;
inline constexpr ByteSize max_roster_size = mib(8);

// Stands for a cell that could not be read. No address or id may start with it.
inline constexpr char unreadable_cell = '?';

// As they are written, so each may be empty, or no address or id at all.
struct SchoolCells {
    std::string email;
    std::string student_number;
    std::string platform_id;

    friend bool operator==(const SchoolCells&, const SchoolCells&) = default;
};

struct RosterEntry {
    std::size_t line = 0;
    std::string user;
    std::string display_name;          // Empty if it is not given.
    std::optional<std::string> group;  // The class; empty if the roster has no such column.
    std::string password;              // Empty if it is not given.
    SchoolCells school;
    std::vector<std::string> sections;  // Of a course on Canvas or Moodle.
};

struct RosterTeam {
    std::size_t line = 0;
    std::string id;  // Empty if only the name is given.
    std::string name;
    std::vector<RosterEntry> members;  // `user` is as it was typed, which may be a real name.
};

// It has either entries or teams.
struct Roster {
    std::vector<RosterEntry> entries;
    std::vector<RosterTeam> teams;
    std::vector<std::string> unused_columns;
    std::vector<std::string> unused_sheets;
    // It has no column of user names. Each `user` is a platform's login, an address or an id.
    bool is_export = false;
};

// CSV or .xlsx. `encoding` is any iconv name; empty means UTF-8. A Refused names the line of whatever is wrong with the
// table. Whether each name and password is allowed is left to the caller.
[[nodiscard]] Roster parse_roster(std::string_view bytes, const std::string& encoding);

}  // namespace gavel::sheets
