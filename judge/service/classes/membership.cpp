#include "judge/service/classes/membership.hpp"

#include "judge/model/permissions.hpp"
#include "judge/service/accounts/accounts.hpp"
#include "judge/service/classes/classes.hpp"
#include "judge/store/class_deletion.hpp"
#include "judge/store/classes.hpp"
#include "judge/store/contests/contests.hpp"
#include "judge/store/contests/entrants.hpp"
#include "judge/store/contests/links.hpp"

namespace gavel::service {

void check_class_name(std::string_view name) {
    // A browser would not ask for the address of such a class.
    if (name == "." || name == "..") {
        throw bad_input("A class needs a name.");
    }
    check_display_name(name);
}

ClassId add_to_class(App& app, const User& user, const std::string& name, Time now) {
    const auto existing = store::find_class(app.db(), name);
    ClassId id = existing ? existing->id : name;
    if (!existing) {
        store::save_class(app.db(), {.id = id}, now);
    } else if (existing->archived && !user.role_in(id)) {
        throw archived_class(id);
    }
    store::set_member(app.db(), id, user.id,
                      user.role_in(id).value_or(may(user, Action::compete) ? Role::student : Role::teacher));
    store::entrust(app.db(), id, user.id);
    return id;
}

void extend_right_to_delete(App& app, const Viewer& by, const User& user, const ClassId& id) {
    const auto is_hers = [&](const Membership& in) {
        return may(by, Action::manage_class, in.id) && store::is_entrusted(app.db(), in.id, user.id);
    };
    if (may(by, Action::administer) || std::ranges::any_of(user.classes, is_hers)) {
        store::entrust(app.db(), id, user.id);
    }
}

void move_to_class(App& app, const User& user, const std::string& name, Time now) {
    store::set_home_class(app.db(), user.id, name.empty() ? name : add_to_class(app, user, name, now));
}

std::set<ClassId> classes_of(const User& user) {
    std::set<ClassId> classes;
    for (const auto& membership : user.classes) {
        classes.insert(membership.id);
    }
    return classes;
}

void update_entrants(App& app, const std::set<ClassId>& classes, Time now) {
    for (const auto& id : classes) {
        for (const auto& contest : store::contests_of_class(app.db(), id)) {
            if ((contest.is_homework() || now < contest.schedule.end()) &&
                store::enter_classes(app.db(), contest, now)) {
                store::link_entrants_submissions(app.db(), contest, now);
            }
        }
    }
}

}  // namespace gavel::service
