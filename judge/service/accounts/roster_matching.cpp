#include "judge/service/accounts/roster_matching.hpp"

#include <boost/algorithm/string/classification.hpp>
#include <fmt/ranges.h>

#include <map>
#include <set>

#include "judge/model/permissions.hpp"
#include "judge/service/accounts/accounts.hpp"
#include "judge/service/accounts/school_records.hpp"
#include "judge/sheets/person_names.hpp"
#include "judge/store/users.hpp"
#include "support/strings.hpp"

namespace gavel::service {
namespace {

// One for each part that the record has, the most lasting first. It is an account's or a row's.
std::vector<std::string> record_keys(const auto& school) {
    std::vector<std::string> keys{"p" + school.platform_id, "n" + school.student_number,
                                  "e" + lower_case(school.email)};
    std::erase_if(keys, [](const std::string& key) { return key.size() == 1; });
    return keys;
}

std::string login_before_domain(std::string_view login) {
    return user_name_from(take_until(login, "@"));
}

bool has_real_name(const User& account) {
    return account.display_name != account.name;
}

bool bears_name(const User& account, const sheets::RosterEntry& entry) {
    return !entry.display_name.empty() && sheets::is_same_name(entry.display_name, account.display_name);
}

class RosterMatcher {
public:
    RosterMatcher(App& app, const Viewer& importer, const sheets::Roster& roster, std::string prefix,
                  const std::optional<ClassId>& into)
        : app_{app}, importer_{importer}, is_export_{roster.is_export}, prefix_{std::move(prefix)}, into_{into} {
        bool has_records = false;
        for (const auto& entry : roster.entries) {
            addresses_.insert(lower_case(entry.school.email));
            short_logins_.insert(lower_case(login_before_domain(entry.user)));
            has_records = has_records || entry.school != sheets::SchoolCells{};
        }
        for (const User& user : has_records ? store::all_users(app.db()) : std::vector<User>{}) {
            for (auto& key : record_keys(user.school)) {
                by_record_.emplace(std::move(key), user);
            }
        }
    }

    [[nodiscard]] MatchedRow match(const sheets::RosterEntry& entry) const {
        MatchedRow row{.entry = entry};
        drop_unusable_record(row);
        const auto known = recognised_account(row.entry);
        row.entry.user = known ? known->name : login_for(entry);
        if (const auto account = store::find_user(app_.db(), row.entry.user)) {
            compare_records(row, *account, lower_case(account->name) == lower_case(prefix_ + entry.user));
            row.treatment = treatment_of(row, *account);
        }
        return row;
    }

private:
    // An address that two rows share, such as a parent's, would let one sign in as the other.
    void drop_unusable_record(MatchedRow& row) const {
        auto& school = row.entry.school;
        const sheets::SchoolCells written = school;
        if (!is_email_address(school.email) || addresses_.count(lower_case(school.email)) > 1) {
            school.email.clear();
        }
        for (auto* id : {&school.student_number, &school.platform_id}) {
            *id = is_school_id(*id) ? *id : "";
        }
        row.lost_record = school != written;
    }

    // A user name that the roster gives comes first. With a prefix, another name means another person.
    [[nodiscard]] std::optional<User> recognised_account(const sheets::RosterEntry& entry) const {
        if (!is_export_ && store::find_user(app_.db(), prefix_ + entry.user)) {
            return std::nullopt;
        }
        std::optional<User> first;
        for (const auto& key : record_keys(entry.school)) {
            for (auto [each, end] = by_record_.equal_range(key); each != end; ++each) {
                if (bears_name(each->second, entry)) {
                    return each->second;
                }
                if (!first) {
                    first = each->second;
                }
            }
        }
        return is_export_ && (prefix_.empty() || (first && first->name.starts_with(prefix_))) ? first : std::nullopt;
    }

    // Of an address, the part before the @, unless that is also someone else's.
    [[nodiscard]] std::string login_for(const sheets::RosterEntry& entry) const {
        if (!is_export_) {
            return prefix_ + entry.user;
        }
        const auto part = login_before_domain(entry.user);
        if (entry.user.find('@') == std::string::npos) {
            return prefix_ + (part.empty() ? entry.user : part);
        }
        const auto holder = store::find_user(app_.db(), prefix_ + part);
        const bool is_free = holder ? may_be_hers(*holder, entry) : short_logins_.count(lower_case(part)) == 1;
        return prefix_ + (is_free && !part.empty() ? part : user_name_from(entry.user));
    }

    // Where it cannot be told, the account is taken for hers, and check_owners() asks.
    [[nodiscard]] bool may_be_hers(const User& holder, const sheets::RosterEntry& entry) const {
        if (!holder.school.email.empty()) {
            return false;
        }
        const bool is_only_claimant = short_logins_.count(lower_case(holder.name.substr(prefix_.size()))) == 1;
        const bool is_student = !holder.was_staff && may_manage(importer_, holder);
        return bears_name(holder, entry) ||
               (is_only_claimant && (is_student || (is_member(holder) && !has_real_name(holder))));
    }

    // A login or an address may pass to a newcomer, so those two alone are not certain.
    static void compare_records(MatchedRow& row, const User& account, bool same_login) {
        const auto held = record_keys(account.school);
        auto shared = record_keys(row.entry.school);
        std::erase_if(shared, [&](const std::string& key) { return std::ranges::count(held, key) == 0; });
        row.recognised = !shared.empty();
        const auto& school = row.entry.school;
        const bool same_platform_id = !school.platform_id.empty() && school.platform_id == account.school.platform_id;
        row.certain = shared.size() > 1 || (same_platform_id && same_login);
    }

    [[nodiscard]] MatchedRow::Treatment treatment_of(const MatchedRow& row, const User& account) const {
        using enum MatchedRow::Treatment;
        const auto& entry = row.entry;
        const bool named = bears_name(account, entry);
        // Moodle lists teachers too. A login alone is too little to put an address on one's account.
        if (is_export_ && account.was_staff && !named && !row.recognised && !has_real_name(account) &&
            (is_member(account) || may_manage(importer_, account))) {
            return leave;
        }
        if (may_manage(importer_, account) || importer_.is(account.id) || !entry.password.empty()) {
            return enrol;
        }
        if (is_member(account)) {
            return leave;
        }
        return row.certain || (named && (row.recognised || (is_export_ && !account.registered))) ? invite : enrol;
    }

    [[nodiscard]] bool is_member(const User& account) const { return into_ && account.role_in(*into_); }

    App& app_;
    const Viewer& importer_;
    bool is_export_;
    std::string prefix_;
    const std::optional<ClassId>& into_;
    std::multiset<std::string> addresses_;
    std::multiset<std::string> short_logins_;
    std::multimap<std::string, User> by_record_;
};

bool is_in_other_classes_only(const User& account, const ClassId& class_id) {
    const auto is_that_class = [&](const Membership& in) { return lower_case(in.id) == lower_case(class_id); };
    return !class_id.empty() && !account.classes.empty() && std::ranges::none_of(account.classes, is_that_class);
}

// An account that was never given a name may get one, though not from the roster of another class.
bool has_other_name(const MatchedRow& row, const User& account, const ClassId& class_id) {
    return !row.entry.display_name.empty() && !row.certain && !bears_name(account, row.entry) &&
           (has_real_name(account) || (!row.recognised && is_in_other_classes_only(account, class_id)));
}

// Classes that each number their students from 1 would otherwise share accounts and grades. A school's own numbers are
// longer, and move from class to class.
bool has_only_same_number(const MatchedRow& row, const User& account, const ClassId& class_id) {
    constexpr unsigned highest_number_in_class = 999;
    const auto number = parse_number<unsigned>(row.entry.user);
    return row.entry.display_name.empty() && !row.recognised && number && *number <= highest_number_in_class &&
           is_in_other_classes_only(account, class_id);
}

std::string listed_conflicts(std::vector<std::string> conflicts) {
    constexpr std::size_t most_listed = 20;
    if (conflicts.size() > most_listed) {
        conflicts.resize(most_listed);
        conflicts.emplace_back("…");
    }
    return fmt::to_string(fmt::join(conflicts, "; "));
}

}  // namespace

std::vector<MatchedRow> match_rows(App& app, const Viewer& importer, const sheets::Roster& roster,
                                   const std::string& prefix, const std::optional<ClassId>& into) {
    const RosterMatcher matcher{app, importer, roster, prefix, into};
    std::vector<MatchedRow> rows;
    std::map<std::string, std::size_t> lines;
    for (const auto& entry : roster.entries) {
        const auto& user = rows.emplace_back(matcher.match(entry)).entry.user;
        if (const auto [earlier, fresh] = lines.emplace(lower_case(user), entry.line); !fresh) {
            throw bad_input("Line {0}: \"{1}\" is already on line {2}.", entry.line, user, earlier->second);
        }
    }
    return rows;
}

void check_owners(App& app, const std::vector<MatchedRow>& rows, const RosterOptions& options,
                  const std::optional<ClassId>& into) {
    std::vector<std::string> strangers;
    std::vector<std::string> names;
    std::vector<std::string> numbers;
    ClassId class_id;
    for (const auto& row : rows) {
        const auto& entry = row.entry;
        const auto user = store::find_user(app.db(), entry.user);
        if (!user || (row.treatment != MatchedRow::Treatment::enrol && !has_real_name(*user))) {
            continue;
        }
        const ClassId wanted = into.value_or(entry.group.value_or(""));
        // Whoever registered the name first would get the student's place and grades.
        if (user->registered && row.treatment == MatchedRow::Treatment::enrol) {
            strangers.push_back(fmt::format("{}: {} ({})", entry.line, user->name, user->display_name));
        } else if (has_other_name(row, *user, wanted)) {
            names.push_back(
                fmt::format("{}: {} ({} ≠ {})", entry.line, user->name, entry.display_name, user->display_name));
            class_id = wanted;
        } else if (has_only_same_number(row, *user, wanted)) {
            numbers.push_back(fmt::format("{}: {} ({})", entry.line, user->name, user->class_name()));
            class_id = wanted;
        }
    }
    std::erase_if(class_id, !boost::is_alnum());
    const std::string prefix = (class_id.empty() ? "b" : lower_case(class_id)) + "-";
    if (!strangers.empty() && !options.merge) {
        throw Refused{refuse(Refusal::Kind::conflict,
                             "These lines name accounts that visitors registered themselves: {0}. Change the names or, "
                             "if they are the same people, import again and merge them.",
                             listed_conflicts(std::move(strangers)))};
    }
    if (!names.empty() && !options.rename) {
        throw Refused{refuse(Refusal::Kind::conflict,
                             "Nothing was changed, because these lines conflict with the names of existing accounts: "
                             "{0}. If they are other people, import again with a prefix for the user names, such as "
                             "{1}. If they are the same people, choose to correct their names.",
                             listed_conflicts(std::move(names)), prefix)};
    }
    if (!numbers.empty() && !options.rename) {
        throw Refused{refuse(Refusal::Kind::conflict,
                             "Nothing was changed, because students of other classes have the numbers on these lines: "
                             "{0}. If they are other people, import again with a prefix for the user names, such as "
                             "{1}. If not, say that they are the same people.",
                             listed_conflicts(std::move(numbers)), prefix)};
    }
}

}  // namespace gavel::service
