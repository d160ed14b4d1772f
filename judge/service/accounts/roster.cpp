#include "judge/service/accounts/roster.hpp"

#include <mutex>
#include <optional>

#include "judge/contest/roster.hpp"
#include "judge/model/permissions.hpp"
#include "judge/service/accounts/accounts.hpp"
#include "judge/service/accounts/secrets.hpp"
#include "judge/service/admin_action.hpp"
#include "judge/store/users.hpp"
#include "support/parallel.hpp"

namespace gavel::service {
namespace {

struct Enrolment {
    contest::RosterEntry entry;
    bool generated = false;
    std::string old_hash;
    std::string new_hash;  // Empty while the password stays as it is.
};

// Each of these repeats an account's rule, so that the whole sentence with its line can be translated.
void check_entry(const contest::RosterEntry& entry, const std::optional<User>& existing) {
    if (!check_user_name(entry.user)) {
        throw bad_input(
            "Line {0}: \"{1}\" cannot be a user name, which starts with a letter from A to Z or a digit, may also hold "
            ". _ - @, and has at most 64 characters.",
            entry.line, entry.user.substr(0, 100));
    }
    if (!check_display_name(entry.display_name) || !check_display_name(entry.group.value_or(""))) {
        throw bad_input("Line {0}: a name or a class is one line of at most 100 characters.", entry.line);
    }
    if (!entry.password.empty() && !check_password(entry.password)) {
        throw bad_input("Line {0}: a password has from 6 to 1024 characters. Leave it empty to have one made.",
                        entry.line);
    }
    if (!entry.password.empty() && existing && may(*existing, Action::administer)) {
        throw bad_input("Line {0}: {1} is an admin, whose password a roster cannot set.", entry.line, existing->name);
    }
}

std::vector<Enrolment> plan_enrolments(App& app, std::vector<contest::RosterEntry> entries, bool new_passwords) {
    const store::Transaction snapshot{app.db(), store::Transaction::Mode::read};
    std::vector<Enrolment> plan;
    for (auto& entry : entries) {
        const auto existing = store::find_user(app.db(), entry.user);
        check_entry(entry, existing);
        auto& enrolment = plan.emplace_back(Enrolment{.entry = std::move(entry)});
        auto& password = enrolment.entry.password;
        if (password.empty() && (!existing || (new_passwords && !may(*existing, Action::administer)))) {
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

void enrol(App& app, const Enrolment& enrolment, Time now, RosterImport& outcome) {
    const auto& entry = enrolment.entry;
    const auto existing = store::find_user(app.db(), entry.user);
    // The account may have been made while the passwords were hashed.
    check_entry(entry, existing);
    User user = existing.value_or(User{.name = entry.user, .display_name = entry.user});
    user.display_name = entry.display_name.empty() ? user.display_name : entry.display_name;
    user.class_name = entry.group.value_or(user.class_name);
    if (existing) {
        store::update_user(app.db(), user);
        if (!enrolment.new_hash.empty()) {
            store::set_password_hash(app.db(), user.id, enrolment.new_hash);
        }
        ++outcome.updated;
    } else {
        user.id = store::insert_user(app.db(), user, enrolment.new_hash, now);
        ++outcome.created;
    }
    if (enrolment.generated) {
        outcome.slips.push_back({user.name, user.display_name, user.class_name, entry.password});
    }
}

}  // namespace

OrRefusal<RosterImport> import_roster(App& app, const Viewer& admin, std::string_view bytes,
                                      const RosterOptions& options) {
    return refusing([&] {
        auto roster = contest::parse_roster(bytes, options.encoding);
        auto plan = plan_enrolments(app, std::move(roster.entries), options.new_passwords);
        hash_passwords(app, plan, options);

        RosterImport outcome{.unused_columns = std::move(roster.unused_columns)};
        store::Transaction transaction{app.db()};
        for (const auto& enrolment : plan) {
            enrol(app, enrolment, admin.now, outcome);
        }
        store::record_action(app.db(), admin,
                             fmt::format("user import: {} created, {} updated", outcome.created, outcome.updated));
        transaction.commit();
        return outcome;
    });
}

}  // namespace gavel::service
