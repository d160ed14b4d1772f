#include "judge/service/accounts/roster.hpp"

#include <fmt/format.h>

#include <mutex>
#include <optional>
#include <set>

#include "judge/model/permissions.hpp"
#include "judge/service/accounts/accounts.hpp"
#include "judge/service/accounts/issued_passwords.hpp"
#include "judge/service/accounts/roster_matching.hpp"
#include "judge/service/accounts/school_accounts.hpp"
#include "judge/service/accounts/secrets.hpp"
#include "judge/service/accounts/sessions.hpp"
#include "judge/service/admin_action.hpp"
#include "judge/service/classes/classes.hpp"
#include "judge/service/classes/invitations.hpp"
#include "judge/service/classes/membership.hpp"
#include "judge/service/teams/roster_teams.hpp"
#include "judge/sheets/roster.hpp"
#include "judge/store/class_deletion.hpp"
#include "judge/store/classes.hpp"
#include "judge/store/teams.hpp"
#include "judge/store/users.hpp"
#include "support/parallel.hpp"
#include "support/strings.hpp"

namespace gavel::service {
namespace {

struct PlannedPassword {
    std::string text;
    bool generated = false;
    std::string old_hash;
    std::string new_hash;  // Empty while the password stays as it is.
};

// Each of these repeats an account's rule, so that the whole sentence with its line can be translated.
void check_entry(const sheets::RosterEntry& entry, const std::optional<User>& existing, const Viewer& importer) {
    if (existing && !may_manage(importer, *existing) && !importer.is(existing->id)) {
        throw bad_input(
            "Line {0}: the name {1} is taken by someone who is not your student. If it is the right person, give them "
            "the class's code. If not, import again with a prefix for the user names.",
            entry.line, existing->name);
    }
    try {
        check_user_name(entry.user);
    } catch (const Refused&) {
        throw bad_input(
            "Line {0}: \"{1}\" cannot be a user name, which starts with a letter from A to Z or a digit, may also hold "
            ". _ - @, and has at most 64 characters.",
            entry.line, entry.user.substr(0, 100));
    }
    try {
        check_display_name(entry.display_name);
        check_class_name(entry.group.value_or(""));
        std::ranges::for_each(entry.sections, check_class_name);
    } catch (const Refused&) {
        throw bad_input("Line {0}: a name or a class is one line of at most 100 characters.", entry.line);
    }
    try {
        if (!entry.password.empty()) {
            check_password(entry.password);
        }
    } catch (const Refused&) {
        throw bad_input("Line {0}: a password has from 6 to 1024 characters. Leave it empty to have one made.",
                        entry.line);
    }
    if (!entry.password.empty() && existing && may(*existing, Action::administer)) {
        throw bad_input("Line {0}: {1} is an admin, whose password a roster cannot set.", entry.line, existing->name);
    }
}

// One for each row.
std::vector<PlannedPassword> plan_passwords(App& app, const Viewer& importer, const std::vector<MatchedRow>& rows,
                                            bool new_passwords) {
    std::vector<PlannedPassword> plan;
    for (const auto& row : rows) {
        auto& password = plan.emplace_back();
        if (row.treatment != MatchedRow::Treatment::enrol) {
            continue;
        }
        const auto existing = store::find_user(app.db(), row.entry.user);
        check_entry(row.entry, existing, importer);
        if (!uses_password(app, existing.value_or(User{}))) {
            continue;
        }
        password.text = row.entry.password;
        if (password.text.empty() && (!existing || (new_passwords && role_of(*existing) == Role::student))) {
            password.text = random_password();
            password.generated = true;
        } else if (existing) {
            password.old_hash = store::password_hash(app.db(), existing->id);
        }
    }
    return plan;
}

void hash_passwords(App& app, std::vector<PlannedPassword>& plan, const RosterOptions& options) {
    std::vector<PlannedPassword*> wanted;
    for (auto& password : plan) {
        if (!password.text.empty()) {
            wanted.push_back(&password);
        }
    }
    std::mutex mutex;
    std::size_t done = 0;
    for_each_index(wanted.size(), app.settings.limits.password_hashes_at_once, [&](std::size_t i) {
        auto& [text, generated, old_hash, new_hash] = *wanted[i];
        // Setting the same password again would log its owner out, perhaps in the middle of a contest.
        if (old_hash.empty() || !password_matches(app, old_hash, text)) {
            new_hash = hash_password(app, text);
        }
        if (options.on_progress) {
            const std::lock_guard lock{mutex};
            options.on_progress(++done, wanted.size());
        }
    });
}

// Returns whether all of it could be kept.
bool take_record(App& app, User& user, const sheets::SchoolCells& given) {
    const auto owner = store::find_user_by_email(app.db(), given.email);
    const bool is_free = !owner || owner->id == user.id;
    auto& school = user.school;
    school.email = is_free && !given.email.empty() ? given.email : school.email;
    school.student_number = given.student_number.empty() ? school.student_number : given.student_number;
    school.platform_id = given.platform_id.empty() ? school.platform_id : given.platform_id;
    return is_free;
}

void place_in_classes(App& app, const User& user, const sheets::RosterEntry& entry, const std::optional<ClassId>& into,
                      Time now) {
    if (into) {
        store::set_member(app.db(), *into, user.id, user.role_in(*into).value_or(Role::student));
    } else if (entry.group) {
        move_to_class(app, user, *entry.group, now);
    }
    // A student takes several courses, so one course's list takes her out of no other.
    for (const auto& section : entry.sections) {
        add_to_class(app, user, section, now);
    }
}

// Adds the classes that it touches to `changed`.
void enrol(App& app, const Viewer& importer, const MatchedRow& row, const PlannedPassword& password,
           const std::optional<ClassId>& into, std::set<ClassId>& changed, RosterImport& outcome) {
    const auto& entry = row.entry;
    const auto existing = store::find_user(app.db(), entry.user);
    // The account may have been made while the passwords were hashed.
    check_entry(entry, existing, importer);
    if (store::is_team_id_used(app.db(), entry.user)) {
        throw bad_input("Line {0}: {1} is the id of a team.", entry.line, entry.user);
    }
    User user = existing.value_or(User{.name = entry.user, .display_name = entry.user});
    user.display_name = entry.display_name.empty() ? user.display_name : entry.display_name;
    user.registered = false;
    // An address opens the account as a password does, so a teacher does not set her own.
    if ((!existing || may_manage(importer, *existing)) && (!take_record(app, user, entry.school) || row.lost_record)) {
        outcome.lost_records.push_back(user.name);
    }
    if (existing) {
        store::update_user(app.db(), user);
        if (!password.new_hash.empty()) {
            store::set_password_hash(app.db(), user.id, password.new_hash, password_issuer(importer, user));
        }
        ++outcome.updated;
    } else {
        user.password_from = password_issuer(importer, user);
        user.id = store::insert_user(app.db(), user, password.new_hash, importer.now);
        ++outcome.created;
    }
    note_authors(app, importer, user, existing);
    if (is_locked_out(app, user)) {
        outcome.locked_out.push_back(user.name);
    }
    place_in_classes(app, user, entry, into, importer.now);
    if (into && existing) {
        extend_right_to_delete(app, importer, user, *into);
    } else if (into) {
        store::entrust(app.db(), *into, user.id);
    }
    changed.merge(classes_of(user));
    user = store::find_user(app.db(), user.name).value();
    changed.merge(classes_of(user));
    if (password.generated) {
        outcome.slips.push_back({user.name, user.display_name, into.value_or(user.class_name()), password.text});
    }
}

std::vector<std::string> unlisted_students(App& app, const ClassId& id, const std::vector<MatchedRow>& rows) {
    std::set<std::string> listed;
    for (const auto& row : rows) {
        listed.insert(lower_case(row.entry.user));
    }
    std::vector<std::string> names;
    for (const User& member : store::members_of(app.db(), id)) {
        if (member.role_in(id) == Role::student && !listed.contains(lower_case(member.name))) {
            names.push_back(member.name);
        }
    }
    return names;
}

}  // namespace

RosterImport import_roster(App& app, const Viewer& admin, std::string_view bytes, const RosterOptions& options) {
    if (!options.into) {
        std::ignore = as_admin(admin);
    }
    const auto into = options.into ? std::optional{taught_class(app, admin, *options.into).id} : std::nullopt;
    auto roster = sheets::parse_roster(bytes, options.encoding);
    if (into) {
        std::ranges::for_each(roster.entries, [](sheets::RosterEntry& entry) { entry.sections.clear(); });
    }
    const bool of_teams = !roster.teams.empty();
    if (of_teams) {
        roster.entries = identify_members(app, admin, roster.teams, options.prefix);
    }
    std::vector<MatchedRow> rows;
    std::vector<PlannedPassword> passwords;
    {
        const store::Transaction snapshot{app.db(), store::Transaction::Mode::read};
        rows = match_rows(app, admin, roster, of_teams ? "" : options.prefix, into);
        passwords = plan_passwords(app, admin, rows, options.new_passwords);
        // Before the slow hashes, and again after them.
        check_owners(app, rows, options, into);
    }
    hash_passwords(app, passwords, options);

    RosterImport outcome{.teams = roster.teams.size(),
                         .unused_columns = std::move(roster.unused_columns),
                         .unused_sheets = std::move(roster.unused_sheets)};
    store::Transaction transaction{app.db()};
    // The class may have been archived or deleted while the passwords were hashed.
    const auto taught = into ? std::optional{taught_class(app, admin, *into)} : std::nullopt;
    check_owners(app, rows, options, into);
    std::set<ClassId> changed;
    for (std::size_t i = 0; const auto& row : rows) {
        const auto& password = passwords[i++];
        if (row.treatment == MatchedRow::Treatment::enrol) {
            enrol(app, admin, row, password, into, changed, outcome);
        } else if (row.treatment == MatchedRow::Treatment::invite && taught) {
            invite(app, admin, *taught, row.entry.user, Role::student);
            outcome.invited.push_back(row.entry.user);
        } else {
            outcome.left_alone.push_back(row.entry.user);
        }
    }
    if (into && roster.is_export) {
        outcome.unlisted = unlisted_students(app, *into, rows);
    }
    update_entrants(app, changed, admin.now);
    import_teams(app, admin, roster.teams);
    store::record_action(app.db(), admin,
                         fmt::format("user import: {} created, {} updated", outcome.created, outcome.updated));
    transaction.commit();
    return outcome;
}

}  // namespace gavel::service
