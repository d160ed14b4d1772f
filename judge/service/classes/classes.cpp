#include "judge/service/classes/classes.hpp"

#include <boost/algorithm/string.hpp>
#include <boost/describe/enum_from_string.hpp>

#include "judge/service/accounts/accounts.hpp"
#include "judge/service/accounts/issued_passwords.hpp"
#include "judge/service/accounts/secrets.hpp"
#include "judge/service/admin_action.hpp"
#include "judge/service/classes/membership.hpp"
#include "judge/service/contests/admission.hpp"
#include "judge/service/contests/settings.hpp"
#include "judge/store/contests/contests.hpp"
#include "judge/store/users.hpp"

namespace gavel::service {
namespace {

std::optional<Class> class_as_seen(Class found, const Viewer& viewer) {
    if (!may(viewer, Action::manage_class, found.id)) {
        found.code.reset();
    }
    const bool visible = may(viewer, Action::see_all_work) || (viewer.user && viewer.user->role_in(found.id));
    return visible ? std::optional{std::move(found)} : std::nullopt;
}

void require_not_self(const Viewer& viewer, const User& user) {
    if (viewer.is(user.id) && !may(viewer, Action::administer)) {
        throw bad_input("Only another teacher or an admin can change your own place in the class.");
    }
}

}  // namespace

std::vector<Class> list_classes(App& app, const Viewer& viewer) {
    std::vector<Class> listed;
    for (auto& each : store::all_classes(app.db())) {
        if (auto seen = class_as_seen(std::move(each), viewer)) {
            listed.push_back(std::move(*seen));
        }
    }
    return listed;
}

Class find_class(App& app, const Viewer& viewer, std::string_view id, std::optional<Action> action) {
    auto found = store::find_class(app.db(), id);
    found = found ? class_as_seen(*found, viewer) : found;
    if (!found) {
        throw Refused{refuse(Refusal::Kind::not_found, "There is no class named \"{0}\".", id)};
    }
    if (action && !may(viewer, *action, found->id)) {
        throw not_allowed();
    }
    return std::move(*found);
}

std::vector<User> list_members(App& app, const Viewer& viewer, std::string_view id) {
    return store::members_of(app.db(), find_class(app, viewer, id, Action::see_all_work).id);
}

OwnClass own_class(App& app, const Viewer& viewer, std::string_view id) {
    return OwnClass{find_class(app, viewer, id, Action::manage_class)};
}

TaughtClass taught_class(App& app, const Viewer& viewer, std::string_view id) {
    auto found = own_class(app, viewer, id);
    if (found.archived) {
        throw archived_class(found.id);
    }
    return TaughtClass{std::move(found)};
}

Refused archived_class(const ClassId& id) {
    return Refused{
        refuse(Refusal::Kind::conflict, "The class {0} is archived. Its teacher can take it out of the archive.", id)};
}

Class create_class(App& app, const Teacher& viewer, std::string_view id) {
    return as_admin_action(app, viewer, fmt::format("class create {}", id), [&] {
        Class made{.id = boost::trim_copy(std::string{id}), .code = random_class_code()};
        if (made.id.empty()) {
            throw bad_input("A class needs a name.");
        }
        check_class_name(made.id);
        if (store::find_class(app.db(), made.id)) {
            throw Refused{refuse(Refusal::Kind::conflict, "There is already a class {0}.", made.id)};
        }
        store::save_class(app.db(), made, viewer.now);
        if (viewer.user) {
            store::set_member(app.db(), made.id, viewer.user->id, Role::teacher);
        }
        return made;
    });
}

bool teaches_only(const Viewer& viewer, const ClassId& id) {
    const auto is_another = [&](const Membership& in) { return in.id != id && in.role == Role::teacher; };
    return viewer.user && !viewer.user->admin && std::ranges::none_of(viewer.user->classes, is_another);
}

void delete_class(App& app, const Viewer& viewer, const OwnClass& checked) {
    as_admin_action(app, viewer, fmt::format("class delete {}", checked.id), [&] {
        const auto found = own_class(app, viewer, checked.id);
        if (const auto work = store::contests_of_class(app.db(), found.id); !work.empty()) {
            throw Refused{refuse(Refusal::Kind::conflict, "The class still has homework or contests, such as {0}.",
                                 work.front().title)};
        }
        if (teaches_only(viewer, found.id)) {
            throw Refused{refuse(
                Refusal::Kind::conflict,
                "Without this class you would no longer be a teacher. Create your next class first, or ask an admin.")};
        }
        store::delete_class(app.db(), found.id);
    });
}

void add_members(App& app, const Viewer& viewer, const TaughtClass& checked, std::string_view names,
                 std::string_view role) {
    as_admin_action(app, viewer, fmt::format("class add {} {} --role {}", checked.id, names, role), [&] {
        const auto found = taught_class(app, viewer, checked.id);
        Role wanted{};
        if (!boost::describe::enum_from_string(boost::to_lower_copy(std::string{role}).c_str(), wanted) ||
            wanted < Role::student || wanted > Role::teacher) {
            throw bad_input("A member is a student, an assistant or a teacher, not \"{0}\".", role);
        }
        const auto users = users_named(app, the_judge(), names);
        if (users.empty()) {
            throw bad_input("Name at least one user.");
        }
        for (const User& user : users) {
            require_not_self(viewer, user);
            const auto is_hers = [&](const Membership& in) { return may(viewer, Action::manage_class, in.id); };
            if (!may(viewer, Action::administer) && std::ranges::none_of(user.classes, is_hers)) {
                throw bad_input(
                    "{0} is in none of your classes. Give them the class's code, or invite them as an assistant.",
                    user.name);
            }
            check_promotion(app, user, wanted, found.id);
            store::set_member(app.db(), found.id, user.id, wanted);
            extend_right_to_delete(app, viewer, user, found.id);
        }
        update_entrants(app, {found.id}, viewer.now);
    });
}

void remove_member(App& app, const Viewer& viewer, const TaughtClass& checked, std::string_view name) {
    as_admin_action(app, viewer, fmt::format("class remove {} {}", checked.id, name), [&] {
        const auto found = taught_class(app, viewer, checked.id);
        const User user = find_user(app, name);
        require_not_self(viewer, user);
        if (!store::remove_member(app.db(), found.id, user.id)) {
            throw Refused{refuse(Refusal::Kind::not_found, "{0} is not in the class {1}.", user.name, found.id)};
        }
        update_entrants(app, {found.id}, viewer.now);
    });
}

Class set_joining(App& app, const Viewer& viewer, const TaughtClass& checked, bool open) {
    return as_admin_action(app, viewer, fmt::format("class code {} --{}", checked.id, open ? "new" : "close"), [&] {
        Class found = taught_class(app, viewer, checked.id);
        found.code = open ? std::optional{random_class_code()} : std::nullopt;
        store::save_class(app.db(), found, viewer.now);
        return found;
    });
}

ClassId join_class(App& app, const Viewer& viewer, std::string_view code) {
    constexpr int guesses_per_minute = 10;
    const User& user = viewer.user.value();
    app.rate_limit.take(fmt::format("join {}", number(user.id)), guesses_per_minute, viewer.now);
    auto plain = boost::to_upper_copy(std::string{code});
    std::erase_if(plain, !boost::is_alnum());
    store::Transaction transaction{app.db()};
    const auto found = store::find_class_by_code(app.db(), plain);
    if (!found) {
        throw bad_input("No class has this code. Ask your teacher for it.");
    }
    if (found->archived) {
        throw archived_class(found->id);
    }
    store::set_member(app.db(), found->id, user.id, user.role_in(found->id).value_or(Role::student));
    update_entrants(app, {found->id}, viewer.now);
    transaction.commit();
    return found->id;
}

}  // namespace gavel::service
