#include "judge/service/classes/invitations.hpp"

#include <fmt/format.h>

#include "judge/service/accounts/accounts.hpp"
#include "judge/service/accounts/issued_passwords.hpp"
#include "judge/service/accounts/school_accounts.hpp"
#include "judge/service/accounts/secrets.hpp"
#include "judge/service/admin_action.hpp"
#include "judge/service/classes/membership.hpp"
#include "judge/store/users.hpp"

namespace gavel::service {

Slip create_assistant(App& app, const Viewer& viewer, const TaughtClass& checked, std::string_view name,
                      std::string_view display_name) {
    const NewUser wanted{.name = std::string{name},
                         .display_name = std::string{display_name.empty() ? name : display_name},
                         .password = random_password()};
    check_new_user(app, wanted);
    const std::string hash = hash_password(app, wanted.password);
    return as_admin_action(app, viewer, fmt::format("class invite {} {} --new", checked.id, name), [&] {
        const auto found = taught_class(app, viewer, checked.id);
        // The name may have gone while the password was hashed.
        check_new_user(app, wanted);
        User user{.name = wanted.name, .display_name = wanted.display_name};
        user.password_from = password_issuer(viewer, user);
        user.id = store::insert_user(app.db(), user, hash, viewer.now);
        note_authors(app, viewer, user, std::nullopt);
        store::set_member(app.db(), found.id, user.id, Role::assistant);
        return Slip{user.name, user.display_name, found.id, wanted.password};
    });
}

void invite(App& app, const Viewer& viewer, const TaughtClass& checked, std::string_view name, Role role) {
    as_admin_action(app, viewer, fmt::format("class invite {} {}", checked.id, name), [&] {
        const auto found = taught_class(app, viewer, checked.id);
        const User user = find_user(app, name);
        if (user.role_in(found.id).value_or(Role::visitor) >= role) {
            throw Refused{refuse(Refusal::Kind::conflict, "{0} is in this class already.", user.name)};
        }
        store::save_invitation(app.db(), found.id, user.id, role, viewer.now + invitation_lifetime);
    });
}

void withdraw_invitation(App& app, const Viewer& viewer, const TaughtClass& checked, std::string_view name) {
    as_admin_action(app, viewer, fmt::format("class invite {} {} --withdraw", checked.id, name), [&] {
        if (!store::delete_invitation(app.db(), taught_class(app, viewer, checked.id).id, find_user(app, name).id)) {
            throw Refused{refuse(Refusal::Kind::not_found, "{0} has no open invitation to this class.", name)};
        }
    });
}

std::vector<Invitation> invitations_to(App& app, const Viewer& viewer, std::string_view class_id) {
    return store::invitations_to(app.db(), find_class(app, viewer, class_id, Action::manage_class).id, viewer.now);
}

std::vector<Invitation> own_invitations(App& app, const Viewer& viewer) {
    return viewer.user ? store::invitations_for(app.db(), viewer.user->id, viewer.now) : std::vector<Invitation>{};
}

void accept_invitation(App& app, const Viewer& viewer, const ClassId& class_id, Role role) {
    as_admin_action(app, viewer, fmt::format("accept the invitation to {}", class_id), [&] {
        const auto is_that_one = [&](const Invitation& each) { return each.class_id == class_id && each.role == role; };
        const auto open = own_invitations(app, viewer);
        const auto found = std::ranges::find_if(open, is_that_one);
        if (found == open.end()) {
            throw Refused{refuse(Refusal::Kind::not_found, "This invitation has been withdrawn, or has expired.")};
        }
        const User user = find_user(app, found->user_name);
        check_promotion(app, user, role, class_id);
        store::set_member(app.db(), class_id, user.id, role);
        update_entrants(app, {class_id}, viewer.now);
    });
}

void decline_invitation(App& app, const Viewer& viewer, const ClassId& class_id) {
    store::Transaction transaction{app.db()};
    store::delete_invitation(app.db(), class_id, viewer.user.value().id);
    transaction.commit();
}

}  // namespace gavel::service
