#include "judge/sheets/roster.hpp"

#include <boost/algorithm/string.hpp>

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "judge/sheets/person_names.hpp"
#include "judge/sheets/roster_header.hpp"
#include "judge/sheets/spreadsheet.hpp"
#include "judge/sheets/workbook.hpp"
#include "support/command_hint.hpp"
#include "support/refusal.hpp"
#include "support/strings.hpp"
#include "support/text.hpp"

namespace gavel::sheets {
namespace {

std::string roster_text(std::string_view bytes, const std::string& encoding) {
    const auto text = to_utf8(bytes, encoding);
    if (!text || text->find('\0') != std::string::npos) {
        throw bad_input(
            "The roster is not {0} text. Save it as CSV UTF-8, or name its encoding{1}, such as Windows-1252, GBK, "
            "Big5 or UTF-16.",
            encoding.empty() ? "UTF-8" : encoding, command_hint("--encoding"));
    }
    return *text;
}

struct Table {
    Header header;
    std::vector<SheetRow> rows;
    std::vector<std::string> other_sheets;
};

Table table_in_text(const std::string& text) {
    Table table;
    for (const char separator : {',', ';', '\t'}) {
        seek_header(read_sheet(text, separator, max_title_rows), separator, table.header);
    }
    table.rows = read_sheet(text, table.header.separator, 2 * max_roster_rows);
    return table;
}

// From the first sheet that has a header.
Table table_in_workbook(std::string_view bytes) {
    Table table;
    for (Worksheet& sheet : read_workbook(bytes, 2 * max_roster_rows)) {
        Header header;
        seek_header(sheet.rows, '\0', header);
        if (header.is_found() && !table.header.is_found()) {
            // A remark beside the table is no sign of a stray separator, as it would be in CSV.
            for (SheetRow& row : sheet.rows) {
                row.cells.resize(std::min(row.cells.size(), header.row.cells.size()));
            }
            const auto continues_header = [&, column = header.user.value_or(0)](const SheetRow& row) {
                return row.line == header.row.line + 1 && column < row.cells.size() &&
                       row.cells[column] == header.row.cells[column];
            };
            std::erase_if(sheet.rows, [&](const SheetRow& row) {
                return std::ranges::all_of(row.cells, &std::string::empty) || continues_header(row);
            });
            table.header = std::move(header);
            table.rows = std::move(sheet.rows);
        } else if (!sheet.rows.empty()) {
            table.other_sheets.push_back(sheet.name);
        }
    }
    return table;
}

// Such as 2.027E+11, or 2,027E+11 where the comma is the decimal mark.
bool is_rounded_number(const std::string& cell) {
    const std::string number = lower_case(replaced(cell, ",", "."));
    return number.find("e+") != std::string::npos && number_in(number);
}

// A cell that was wrapped or pasted, on one line with plain spaces. One that holds a line end and the separator may
// be rows swallowed by a stray quotation mark, so it keeps its line end, for which the caller refuses it.
std::string plain_name(std::string cell, char separator) {
    const bool may_be_rows = cell.find('\n') != std::string::npos && cell.find(separator) != std::string::npos;
    boost::replace_all(cell, "\u00a0", " ");
    std::ranges::replace_if(cell, boost::is_any_of(may_be_rows ? "\t" : "\t\n"), ' ');
    return boost::trim_copy(cell);
}

// CSV keeps a formula's error as text.
void check_readable(const SheetRow& row, std::size_t column) {
    constexpr auto errors = std::to_array<std::string_view>(
        {"#N/A", "#REF!", "#VALUE!", "#NAME?", "#DIV/0!", "#NUM!", "#NULL!", "#SPILL!"});
    if (std::ranges::count(row.unreadable, column) > 0 || std::ranges::count(errors, row.cells[column]) > 0) {
        throw bad_input(
            "Line {0}: the cell {1} holds a date, an error or a number in a special format. Format it as Text, type it "
            "again and save the file.",
            row.line, column_name(column) + std::to_string(row.line));
    }
}

void check_cells(const SheetRow& row, const Header& header) {
    if (row.unclosed_quote) {
        throw bad_input("Line {0}: a quotation mark is opened and never closed.", row.line);
    }
    if (row.cells.size() > header.row.cells.size()) {
        throw bad_input(
            "Line {0} has more cells than the header. Put quotation marks around a name that holds \"{1}\".", row.line,
            header.separator);
    }
}

std::string cell_of(const SheetRow& row, ColumnIndex column) {
    if (!column || *column >= row.cells.size()) {
        return {};
    }
    check_readable(row, *column);
    return row.cells[*column];
}

void check_not_rounded(const std::string& value, std::size_t line) {
    if (is_rounded_number(value)) {
        throw bad_input(
            "Line {0}: a spreadsheet rounded a long number to {1}, and its digits are lost. Format the column as "
            "Text, enter the numbers again and save the file.",
            line, value);
    }
}

// A roster that has user names can do without these, so there a cell that cannot be read is left for the caller to
// pass over.
SchoolCells school_cells_of(const SheetRow& row, const Header& header) {
    const auto cell = [&](ColumnIndex column) -> std::string {
        if (header.is_export()) {
            auto text = cell_of(row, column);
            check_not_rounded(text, row.line);
            // A script that took the ids for numbers leaves 48113.0.
            const bool has_point = text.ends_with(".0") && text.find_first_not_of("0123456789") == text.size() - 2;
            return has_point ? text.substr(0, text.size() - 2) : text;
        }
        auto text = unless_refused([&] { return cell_of(row, column); });
        return text && !is_rounded_number(*text) ? *text : std::string{unreadable_cell};
    };
    return {.email = cell(header.email),
            .student_number = cell(header.student_number),
            .platform_id = cell(header.platform_id)};
}

std::string display_name_of(const SheetRow& row, const Header& header) {
    const auto text = [&](ColumnIndex column) { return plain_name(cell_of(row, column), header.separator); };
    if (!header.name) {
        return full_name(text(header.first_name), text(header.last_name));
    }
    return header.is_canvas() ? from_sortable_name(text(header.name)) : text(header.name);
}

RosterEntry entry_of(const SheetRow& row, const Header& header) {
    const auto cell = [&](ColumnIndex column) { return cell_of(row, column); };
    RosterEntry entry{.line = row.line, .user = cell(header.user), .password = cell(header.password)};
    auto& school = entry.school = school_cells_of(row, header);
    if (header.is_canvas() && school.email.empty() && entry.user.find('@') != std::string::npos) {
        school.email = entry.user;
    }
    if (header.is_export() || header.user == header.student_number) {
        for (const auto* other : {&school.email, &school.student_number, &school.platform_id}) {
            entry.user = entry.user.empty() ? *other : entry.user;
        }
    }
    if (entry.user.empty()) {
        throw header.is_export()
            ? bad_input("Line {0}: there is no login, e-mail address or id to make a user name from.", row.line)
            : bad_input("Line {0}: the user name is missing.", row.line);
    }
    check_not_rounded(entry.user, row.line);
    check_not_rounded(entry.password, row.line);
    entry.display_name = display_name_of(row, header);
    if (header.group) {
        entry.group = plain_name(cell(header.group), header.separator);
    }
    if (auto sections = plain_name(cell(header.sections), header.separator); !sections.empty()) {
        entry.sections.push_back(std::move(sections));
    }
    return entry;
}

// Canvas's rows of posting policies and of points, and its test student. That one comes last, has a SHA-1 for a login
// and is named in the course's language.
bool is_canvas_extra(const SheetRow& row, const Header& header, bool is_last) {
    constexpr std::size_t sha1_digits = 40;
    if (!header.is_canvas() || !cell_of(row, header.student_number).empty()) {
        return false;
    }
    const auto name = display_name_of(row, header);
    const auto login = cell_of(row, header.user);
    return name == "Points Possible" || name == "Test Student" ||
           (name + login + cell_of(row, header.platform_id)).empty() ||
           (is_last && login.size() == sha1_digits && boost::all(login, boost::is_xdigit()));
}

// Moodle writes "A, B", and Canvas "A and B" or "A, B, and C". Canvas's "Logic and Sets" is as likely one section, so
// it is split only where another student has one of the parts alone.
void split_sections(std::vector<RosterEntry>& entries, bool is_canvas) {
    std::set<std::string> cells;
    for (const auto& entry : entries) {
        cells.insert(entry.sections.begin(), entry.sections.end());
    }
    for (auto& entry : entries) {
        const std::string cell = entry.sections.empty() ? "" : entry.sections.front();
        const std::string list = is_canvas ? replaced(replaced(cell, ", and ", ", "), " and ", ", ") : cell;
        std::vector<std::string> parts;
        for (std::string_view rest = list; !rest.empty();) {
            parts.emplace_back(trimmed(take_until(rest, ", ")));
        }
        std::erase(parts, "");
        if (!is_canvas || std::ranges::any_of(parts, [&](const std::string& part) { return cells.contains(part); })) {
            entry.sections = std::move(parts);
        }
    }
}

// One cell may list several members.
RosterTeam team_of(const SheetRow& row, const Header& header) {
    const auto text = [&](ColumnIndex column) { return plain_name(cell_of(row, column), header.separator); };
    RosterTeam team{
        .line = row.line, .id = header.user == header.name ? "" : text(header.user), .name = text(header.name)};
    const auto group = header.group ? std::optional{text(header.group)} : std::nullopt;
    for (const auto& [user, name] : header.members) {
        std::string list = text(user ? user : name);
        check_not_rounded(list, row.line);
        for (const auto* comma : {";", "，", "、", "；"}) {
            boost::replace_all(list, comma, ",");
        }
        for (std::string_view rest = list; !rest.empty();) {
            if (const auto member = trimmed(take_until(rest, ",")); !member.empty()) {
                team.members.push_back(
                    {row.line, std::string{member}, user && member == list ? text(name) : "", group});
            }
        }
    }
    if ((team.id + team.name).empty() || team.members.empty()) {
        throw bad_input("Line {0}: a team needs a name and a member.", row.line);
    }
    return team;
}

}  // namespace

Roster parse_roster(std::string_view bytes, const std::string& encoding) {
    if (bytes.size() > max_roster_size.bytes) {
        throw bad_input("A roster may be at most {0} MB.", max_roster_size.in_mib());
    }
    if (bytes.starts_with("\xd0\xcf\x11\xe0")) {
        throw bad_input("The roster is an .xls file, or has a password. Save it as .xlsx or CSV, without a password.");
    }
    auto [header, rows, other_sheets] =
        bytes.starts_with("PK\3\4") ? table_in_workbook(bytes) : table_in_text(roster_text(bytes, encoding));
    check_header(header);
    reassign_name_column(header, rows);

    Roster roster{.unused_sheets = other_sheets, .is_export = header.is_export()};
    const auto used = header.used();
    for (std::size_t column = 0; column < header.row.cells.size(); ++column) {
        if (!header.row.cells[column].empty() && std::ranges::find(used, ColumnIndex{column}) == used.end()) {
            roster.unused_columns.push_back(header.row.cells[column]);
        }
    }

    std::map<std::string, std::size_t> lines;
    std::size_t users = 0;
    for (const auto& row : rows) {
        // Lists that were pasted together repeat the header.
        if (row.line <= header.row.line || row.cells == header.row.cells ||
            is_canvas_extra(row, header, &row == &rows.back())) {
            continue;
        }
        check_cells(row, header);
        std::string key;
        if (header.members.empty()) {
            key = roster.entries.emplace_back(entry_of(row, header)).user;
            ++users;
        } else {
            const auto& team = roster.teams.emplace_back(team_of(row, header));
            key = team.id.empty() ? team.name : team.id;
            users += team.members.size();
        }
        if (const auto [earlier, fresh] = lines.emplace(boost::to_lower_copy(key), row.line); !fresh) {
            throw bad_input("Line {0}: \"{1}\" is already on line {2}.", row.line, key, earlier->second);
        }
        if (users > max_roster_rows) {
            throw bad_input("A roster may have at most {0} users.", max_roster_rows);
        }
    }
    if (users == 0) {
        throw bad_input("The roster has no users below its header on line {0}.", header.row.line);
    }
    split_sections(roster.entries, header.is_canvas());
    return roster;
}

}  // namespace gavel::sheets
