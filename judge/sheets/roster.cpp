#include "judge/sheets/roster.hpp"

#include <boost/algorithm/string.hpp>
#include <unicode/normalizer2.h>

#include <algorithm>
#include <array>
#include <map>
#include <span>

#include "judge/sheets/spreadsheet.hpp"
#include "judge/sheets/workbook.hpp"
#include "support/refusal.hpp"
#include "support/strings.hpp"
#include "support/text.hpp"

namespace gavel::sheets {
namespace {

// Headings in lower case without spaces or punctuation. Where a roster has several of a kind, the earliest is used.
using Headings = std::span<const std::string_view>;
constexpr auto user_headings = std::to_array<std::string_view>(
    {"username", "user",      "login",         "loginname", "account", "handle", "userid",
     "用户名",   "用戶名",    "使用者名稱",    "账号",      "帐号",    "帳號",   "账户",
     "登录名",   "studentid", "studentnumber", "studentno", "学号",    "學號",   "id"});
constexpr auto name_headings = std::to_array<std::string_view>(
    {"displayname", "name", "fullname", "realname", "studentname", "teamname", "team",
     "nickname",    "nick", "显示名称", "顯示名稱", "姓名",        "学生姓名", "學生姓名",
     "名字",        "名称", "名稱",     "队名",     "隊名",        "昵称",     "暱稱"});
constexpr auto first_name_headings = std::to_array<std::string_view>({"firstname", "givenname"});
constexpr auto last_name_headings = std::to_array<std::string_view>({"lastname", "surname", "familyname"});
constexpr auto group_headings = std::to_array<std::string_view>(
    {"class", "classname", "group", "section", "班级", "班級", "班", "分组", "分組", "org", "organization",
     "organisation", "school", "affiliation", "学校", "學校", "单位", "單位"});
constexpr auto password_headings = std::to_array<std::string_view>(
    {"password", "passwd", "pass", "pwd", "initialpassword", "密码", "密碼", "初始密码", "初始密碼", "口令"});
constexpr auto team_id_headings = std::to_array<std::string_view>({"teamid", "队号", "隊號", "id"});
constexpr auto team_name_headings =
    std::to_array<std::string_view>({"teamname", "队名", "隊名", "name", "名称", "名稱"});
constexpr auto team_headings = std::to_array<std::string_view>({"team", "队伍", "隊伍"});
// These may be followed by a number, and then by a heading of a user name or a name.
constexpr auto member_headings = std::to_array<std::string_view>(
    {"members", "member", "teammember", "contestant", "player", "队员", "隊員", "成员", "成員"});

std::string heading_key(std::string_view heading) {
    std::string key = boost::to_lower_copy(std::string{heading});
    std::erase_if(key, boost::is_any_of(" \t\r\n_-.:*#"));
    for (const auto* space : {"\u00a0", "\u3000"}) {
        boost::erase_all(key, space);
    }
    return key;
}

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

std::vector<MemberColumns> member_columns(const std::vector<std::string>& keys) {
    std::vector<MemberColumns> members;
    std::map<std::string_view, std::size_t> by_number;
    for (std::size_t column = 0; column < keys.size(); ++column) {
        const std::string_view key = keys[column];
        const auto heading = std::ranges::find_if(member_headings, [&](auto each) { return key.starts_with(each); });
        if (heading == member_headings.end()) {
            continue;
        }
        const auto rest = key.substr(heading->size());
        const auto number = rest.substr(0, rest.find_first_not_of("0123456789"));
        const auto detail = rest.substr(number.size());
        const bool is_name = std::ranges::count(name_headings, detail) > 0;
        if (is_name || detail.empty() || std::ranges::count(user_headings, detail) > 0) {
            const auto place = is_name ? &MemberColumns::name : &MemberColumns::user;
            if (!by_number.contains(number) || members[by_number[number]].*place) {
                by_number[number] = members.size();
                members.emplace_back();
            }
            members[by_number[number]].*place = column;
        }
    }
    return members;
}

Header as_header(const SheetRow& row, char separator) {
    std::vector<std::string> keys;
    std::ranges::transform(row.cells, std::back_inserter(keys), heading_key);
    const auto take_column = [&](Headings headings) -> ColumnIndex {
        for (const auto heading : headings) {
            if (const auto found = std::ranges::find(keys, heading); found != keys.end()) {
                found->clear();
                return found - keys.begin();
            }
        }
        return std::nullopt;
    };
    // A team that has a user name is one shared login, and its members' columns are not read.
    const auto is_login = [](const std::string& key) {
        return key != "id" && std::ranges::count(user_headings, key) > 0;
    };
    if (auto members = member_columns(keys); !members.empty() && std::ranges::none_of(keys, is_login)) {
        Header teams{
            .row = row, .separator = separator, .user = take_column(team_id_headings), .members = std::move(members)};
        teams.name = take_column(team_name_headings);
        if (auto& free = teams.name ? teams.user : teams.name; !free) {
            free = take_column(team_headings);
        }
        teams.user = teams.user ? teams.user : teams.name;
        teams.group = take_column(group_headings);
        return teams;
    }
    Header header{.row = row, .separator = separator, .user = take_column(user_headings)};
    if (!header.user) {
        header.user = take_column(std::array<std::string_view, 1>{"name"});
    }
    header.name = take_column(name_headings);
    header.first_name = header.name ? std::nullopt : take_column(first_name_headings);
    header.last_name = header.name ? std::nullopt : take_column(last_name_headings);
    header.group = take_column(group_headings);
    header.password = take_column(password_headings);
    return header;
}

constexpr std::size_t max_title_rows = 50;

// Keeps whichever row near the top names the most columns.
void seek_header(std::span<const SheetRow> rows, char separator, Header& best) {
    for (const auto& row : rows.first(std::min(rows.size(), max_title_rows))) {
        if (auto header = as_header(row, separator); header.known_columns() > best.known_columns()) {
            best = std::move(header);
        }
    }
}

void check_header(const Header& best) {
    if (!best.user) {
        throw bad_input(
            "The roster has no header row. It needs a column named username, and may have name, class and password, "
            "separated by commas, semicolons or tabs.");
    }
    for (const auto column : best.members.empty() ? best.used() : std::vector{best.user, best.name, best.group}) {
        const auto& cells = best.row.cells;
        if (column && std::ranges::count(cells, heading_key(cells[*column]), heading_key) > 1) {
            throw bad_input("Line {0}: two columns are named \"{1}\".", best.row.line, cells[*column]);
        }
    }
}

std::string roster_text(std::string_view bytes, const std::string& encoding) {
    const auto text = to_utf8(bytes, encoding);
    if (!text || text->find('\0') != std::string::npos) {
        throw bad_input(
            "The roster is not {0} text. Save it as CSV UTF-8, or name its encoding with --encoding, such as GBK, "
            "GB18030, Big5 or UTF-16.",
            encoding.empty() ? "UTF-8" : encoding);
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
        if (header.user && !table.header.user) {
            // A remark beside the table is no sign of a stray separator, as it would be in CSV.
            for (SheetRow& row : sheet.rows) {
                row.cells.resize(std::min(row.cells.size(), header.row.cells.size()));
            }
            const auto continues_header = [&, column = *header.user](const SheetRow& row) {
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

RosterEntry entry_of(const SheetRow& row, const Header& header) {
    const auto cell = [&](ColumnIndex column) { return cell_of(row, column); };
    RosterEntry entry{.line = row.line, .user = cell(header.user), .password = cell(header.password)};
    if (entry.user.empty()) {
        throw bad_input("Line {0}: the user name is missing.", row.line);
    }
    check_not_rounded(entry.user, row.line);
    check_not_rounded(entry.password, row.line);
    entry.display_name = plain_name(
        header.name ? cell(header.name) : cell(header.first_name) + " " + cell(header.last_name), header.separator);
    if (header.group) {
        entry.group = plain_name(cell(header.group), header.separator);
    }
    return entry;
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
        throw bad_input("A roster may be at most {0} MiB.", max_roster_size.in_mib());
    }
    if (bytes.starts_with("\xd0\xcf\x11\xe0")) {
        throw bad_input("The roster is an .xls file, or has a password. Save it as .xlsx or CSV, without a password.");
    }
    const auto [header, rows, other_sheets] =
        bytes.starts_with("PK\3\4") ? table_in_workbook(bytes) : table_in_text(roster_text(bytes, encoding));
    check_header(header);

    Roster roster{.unused_sheets = other_sheets};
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
        if (row.line <= header.row.line || row.cells == header.row.cells) {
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
    return roster;
}

bool is_same_name(std::string_view a, std::string_view b) {
    const auto key = [](std::string_view name) {
        UErrorCode status = U_ZERO_ERROR;
        const auto* folding = icu::Normalizer2::getNFKCCasefoldInstance(status);
        return folding->normalize(icu::UnicodeString::fromUTF8(name), status).findAndReplace(" ", "");
    };
    return key(a) == key(b);
}

}  // namespace gavel::sheets
