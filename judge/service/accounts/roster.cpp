#include "judge/service/accounts/roster.hpp"

#include <boost/algorithm/string/classification.hpp>
#include <fmt/ranges.h>

#include <mutex>
#include <optional>
#include <set>

#include "judge/model/permissions.hpp"
#include "judge/service/accounts/accounts.hpp"
#include "judge/service/accounts/issued_passwords.hpp"
#include "judge/service/accounts/secrets.hpp"
#include "judge/service/admin_action.hpp"
#include "judge/service/classes/classes.hpp"
#include "judge/service/classes/membership.hpp"
#include "judge/service/teams/roster_teams.hpp"
#include "judge/sheets/roster.hpp"
#include "judge/store/classes.hpp"
#include "judge/store/teams.hpp"
#include "judge/store/users.hpp"
#include "support/parallel.hpp"
#include "support/strings.hpp"

namespace gavel::service {
namespace {

struct Enrolment {
    sheets::RosterEntry entry;
    bool generated = false;
    std::string old_hash;
    std::string new_hash;  // Empty while the password stays as it is.
};

// Each of these repeats an account's rule, so that the whole sentence with its line can be translated.
void check_entry(const sheets::RosterEntry& entry, const std::optional<User>& existing, const Viewer& importer) {
    if (existing && !may_manage(importer, *existing) && !importer.is(existing->id)) {
        throw bad_input(
            "Line {0}: the name {1} is taken by someone who is not your student. If it is the right person, give them "
            "the class's code. If not, import again with a prefix for the user names (--prefix).",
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

// Whoever registered the name first would get the student's place and grades.
void refuse_strangers(App& app, const std::vector<Enrolment>& plan) {
    constexpr std::size_t most_listed = 20;
    std::vector<std::string> strangers;
    for (const auto& enrolment : plan) {
        const auto& entry = enrolment.entry;
        if (const auto user = store::find_user(app.db(), entry.user);
            user && user->registered && strangers.size() < most_listed) {
            strangers.push_back(fmt::format("{}: {} ({})", entry.line, user->name, user->display_name));
        }
    }
    if (!strangers.empty()) {
        throw Refused{refuse(Refusal::Kind::conflict,
                             "These lines name accounts that visitors registered themselves: {0}. Change the names or, "
                             "if they are the same people, import again and merge them.",
                             fmt::to_string(fmt::join(strangers, "; ")))};
    }
}

// An account that was never given a name may get one, though not from the roster of another class.
bool may_be_someone_else(const sheets::RosterEntry& entry, const User& account, const ClassId& class_id) {
    if (entry.display_name.empty() || sheets::is_same_name(entry.display_name, account.display_name)) {
        return false;
    }
    const auto is_that_class = [&](const Membership& in) { return lower_case(in.id) == lower_case(class_id); };
    return account.display_name != account.name ||
           (!class_id.empty() && !account.classes.empty() && std::ranges::none_of(account.classes, is_that_class));
}

// Classes that each number their students from 1 would otherwise share accounts and grades.
void refuse_other_names(App& app, const std::vector<Enrolment>& plan, const std::optional<ClassId>& into) {
    constexpr std::size_t most_listed = 20;
    std::vector<std::string> conflicts;
    ClassId class_id;
    for (const auto& enrolment : plan) {
        const auto& entry = enrolment.entry;
        const ClassId wanted = into.value_or(entry.group.value_or(""));
        if (const auto user = store::find_user(app.db(), entry.user);
            user && !user->registered && may_be_someone_else(entry, *user, wanted)) {
            conflicts.push_back(
                fmt::format("{}: {} ({} ≠ {})", entry.line, user->name, entry.display_name, user->display_name));
            class_id = wanted;
        }
    }
    if (conflicts.empty()) {
        return;
    }
    if (conflicts.size() > most_listed) {
        conflicts.resize(most_listed);
        conflicts.emplace_back("…");
    }
    std::erase_if(class_id, !boost::is_alnum());
    throw Refused{refuse(Refusal::Kind::conflict,
                         "Nothing was changed, because these lines conflict with the names of existing accounts: {0}. "
                         "If they are other people, import again with a prefix for the user names, such as {1} "
                         "(--prefix). If they are the same people, choose to correct their names (--rename).",
                         fmt::to_string(fmt::join(conflicts, "; ")),
                         (class_id.empty() ? "b" : lower_case(class_id)) + "-")};
}

std::vector<Enrolment> plan_enrolments(App& app, const Viewer& importer, std::vector<sheets::RosterEntry> entries,
                                       bool new_passwords) {
    const store::Transaction snapshot{app.db(), store::Transaction::Mode::read};
    std::vector<Enrolment> plan;
    for (auto& entry : entries) {
        const auto existing = store::find_user(app.db(), entry.user);
        check_entry(entry, existing, importer);
        auto& enrolment = plan.emplace_back(Enrolment{.entry = std::move(entry)});
        auto& password = enrolment.entry.password;
        if (password.empty() && (!existing || (new_passwords && role_of(*existing) == Role::student))) {
            password = random_password();
            enrolment.generated = true;
        } else if (existing) {
            enrolment.old_hash = store::password_hash(app.db(), existing->id);
        }
    }
    return plan;
}

void hash_passwords(App& app, std::vector<Enrolment>& plan, const RosterOptions& options) {
    std::vector<Enrolment*> wanted;
    for (auto& enrolment : plan) {
        if (!enrolment.entry.password.empty()) {
            wanted.push_back(&enrolment);
        }
    }
    std::mutex mutex;
    std::size_t done = 0;
    for_each_index(wanted.size(), app.settings.limits.password_hashes_at_once, [&](std::size_t i) {
        auto& [entry, generated, old_hash, new_hash] = *wanted[i];
        // Setting the same password again would log its owner out, perhaps in the middle of a contest.
        if (old_hash.empty() || !password_matches(app, old_hash, entry.password)) {
            new_hash = hash_password(app, entry.password);
        }
        if (options.on_progress) {
            const std::lock_guard lock{mutex};
            options.on_progress(++done, wanted.size());
        }
    });
}

// Adds the classes that it touches to `changed`.
void enrol(App& app, const Viewer& importer, const Enrolment& enrolment, const std::optional<ClassId>& into,
           std::set<ClassId>& changed, RosterImport& outcome) {
    const auto& entry = enrolment.entry;
    const auto existing = store::find_user(app.db(), entry.user);
    // The account may have been made while the passwords were hashed.
    check_entry(entry, existing, importer);
    if (store::is_team_id_used(app.db(), entry.user)) {
        throw bad_input("Line {0}: {1} is the id of a team.", entry.line, entry.user);
    }
    User user = existing.value_or(User{.name = entry.user, .display_name = entry.user});
    user.display_name = entry.display_name.empty() ? user.display_name : entry.display_name;
    user.registered = false;
    if (existing) {
        store::update_user(app.db(), user);
        if (!enrolment.new_hash.empty()) {
            store::set_password_hash(app.db(), user.id, enrolment.new_hash, password_issuer(importer, user));
        }
        ++outcome.updated;
    } else {
        user.password_from = password_issuer(importer, user);
        user.id = store::insert_user(app.db(), user, enrolment.new_hash, importer.now);
        ++outcome.created;
    }
    if (into) {
        store::set_member(app.db(), *into, user.id, user.role_in(*into).value_or(Role::student));
    } else if (entry.group) {
        move_to_class(app, user, *entry.group, importer.now);
    }
    changed.merge(classes_of(user));
    user = store::find_user(app.db(), user.name).value();
    changed.merge(classes_of(user));
    if (enrolment.generated) {
        outcome.slips.push_back({user.name, user.display_name, into.value_or(user.class_name()), entry.password});
    }
}

}  // namespace

RosterImport import_roster(App& app, const Viewer& admin, std::string_view bytes, const RosterOptions& options) {
    if (!options.into) {
        std::ignore = as_admin(admin);
    }
    const auto into =
        options.into ? std::optional{find_class(app, admin, *options.into, Action::manage_class).id} : std::nullopt;
    auto roster = sheets::parse_roster(bytes, options.encoding);
    for (auto& entry : roster.entries) {
        entry.user.insert(0, options.prefix);
    }
    if (!roster.teams.empty()) {
        roster.entries = identify_members(app, admin, roster.teams, options.prefix);
    }
    auto plan = plan_enrolments(app, admin, std::move(roster.entries), options.new_passwords);
    // Before the slow hashes, and again after them.
    const auto check_owners = [&] {
        options.merge ? void() : refuse_strangers(app, plan);
        options.rename ? void() : refuse_other_names(app, plan, into);
    };
    check_owners();
    hash_passwords(app, plan, options);

    RosterImport outcome{.teams = roster.teams.size(),
                         .unused_columns = std::move(roster.unused_columns),
                         .unused_sheets = std::move(roster.unused_sheets)};
    store::Transaction transaction{app.db()};
    check_owners();
    std::set<ClassId> changed;
    for (const auto& enrolment : plan) {
        enrol(app, admin, enrolment, into, changed, outcome);
    }
    update_entrants(app, changed, admin.now);
    import_teams(app, admin, roster.teams);
    store::record_action(app.db(), admin,
                         fmt::format("user import: {} created, {} updated", outcome.created, outcome.updated));
    transaction.commit();
    return outcome;
}

}  // namespace gavel::service
