#include "judge/sheets/roster_header.hpp"

#include <boost/algorithm/string.hpp>

#include <array>
#include <map>

#include "support/refusal.hpp"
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
constexpr auto first_name_headings = std::to_array<std::string_view>({"firstname", "givenname", "名"});
constexpr auto last_name_headings =
    std::to_array<std::string_view>({"lastname", "surname", "familyname", "姓氏", "姓"});
constexpr auto email_headings =
    std::to_array<std::string_view>({"emailaddress", "email", "mail", "电子邮件地址", "电子邮件", "电子邮箱", "邮箱",
                                     "email地址", "電子郵件地址", "電子郵件信箱", "電子郵件", "電子信箱"});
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

ColumnIndex column_named(const std::vector<std::string>& keys, std::string_view heading) {
    const auto found = std::ranges::find(keys, heading);
    return found == keys.end() ? ColumnIndex{} : ColumnIndex{found - keys.begin()};
}

// Canvas never translates these headings. It leaves out the SIS columns for a teacher who may not read them.
std::optional<Header> canvas_header(const SheetRow& row, char separator, const std::vector<std::string>& keys) {
    const auto column = [&](std::string_view heading) { return column_named(keys, heading); };
    const Header header{.row = row,
                        .separator = separator,
                        .user = column("sisloginid"),
                        .name = column("student"),
                        .first_name = column("firstname"),
                        .last_name = column("lastname"),
                        .email = column("email"),
                        .student_number = column("sisuserid"),
                        .platform_id = column("id"),
                        .sections = column("section")};
    const bool is_bare = header.name == 0U && header.platform_id == 1U && header.sections == 2U;
    const bool has_own_logins = std::ranges::any_of(
        user_headings, [&](std::string_view heading) { return heading != "id" && column(heading).has_value(); });
    const bool fits = header.platform_id && !has_own_logins && !column("password") &&
                      (header.user || header.student_number || is_bare);
    return fits ? std::optional{header} : std::nullopt;
}

// `keys` lacks the columns that are taken.
void add_moodle_columns(Header& header, const std::vector<std::string>& keys) {
    header.student_number = column_named(keys, "idnumber");
    if (!header.first_name || !header.last_name || !(header.email || header.student_number)) {
        return;
    }
    // In other rosters this is often a number within the class, which tells nobody apart.
    for (const std::string_view heading : {"学号", "學號"}) {
        if (const auto column = column_named(header.row.cells, heading)) {
            header.student_number = column;
        }
    }
    for (const std::string_view heading : {"groups", "小组", "群組"}) {
        if (const auto column = column_named(keys, heading); column && !header.group) {
            header.sections = column;
        }
    }
}

Header as_header(const SheetRow& row, char separator) {
    std::vector<std::string> keys;
    std::ranges::transform(row.cells, std::back_inserter(keys), heading_key);
    if (auto canvas = canvas_header(row, separator, keys)) {
        return std::move(*canvas);
    }
    const auto take_column = [&](Headings headings) -> ColumnIndex {
        for (const auto heading : headings) {
            if (const auto column = column_named(keys, heading)) {
                keys[*column].clear();
                return column;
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
    // Alone, 名字 is the whole name.
    if (column_named(keys, "姓氏") || column_named(keys, "姓")) {
        std::ranges::replace(keys, std::string{"名字"}, std::string{"名"});
    }
    header.name = take_column(name_headings);
    header.first_name = header.name ? std::nullopt : take_column(first_name_headings);
    header.last_name = header.name ? std::nullopt : take_column(last_name_headings);
    header.group = take_column(group_headings);
    header.password = take_column(password_headings);
    header.email = take_column(email_headings);
    add_moodle_columns(header, keys);
    return header;
}

}  // namespace

void seek_header(std::span<const SheetRow> rows, char separator, Header& best) {
    for (const auto& row : rows.first(std::min(rows.size(), max_title_rows))) {
        if (auto header = as_header(row, separator); header.known_columns() > best.known_columns()) {
            best = std::move(header);
        }
    }
}

void reassign_name_column(Header& header, std::span<const SheetRow> rows) {
    if (!header.user || !header.email || header.name || heading_key(header.row.cells[*header.user]) != "name") {
        return;
    }
    const auto has_real_name = [&, column = *header.user](const SheetRow& row) {
        return row.line > header.row.line && column < row.cells.size() &&
               (!is_ascii(row.cells[column]) || row.cells[column].find(' ') != std::string::npos);
    };
    if (std::ranges::any_of(rows, has_real_name)) {
        std::swap(header.user, header.name);
    }
}

void check_header(const Header& best) {
    if (!best.is_found()) {
        throw bad_input(
            "The roster has no header row. It needs a column named username, or name and email, and may have class and "
            "password, separated by commas, semicolons or tabs.");
    }
    for (const auto column : {best.user, best.name, best.first_name, best.last_name, best.group, best.password}) {
        const auto& cells = best.row.cells;
        if (column && std::ranges::count(cells, heading_key(cells[*column]), heading_key) > 1) {
            throw bad_input("Line {0}: two columns are named \"{1}\".", best.row.line, cells[*column]);
        }
    }
}

}  // namespace gavel::sheets
