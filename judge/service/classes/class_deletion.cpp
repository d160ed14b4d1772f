#include "judge/service/classes/class_deletion.hpp"

#include <algorithm>

#include "judge/service/admin_action.hpp"
#include "judge/store/contests/contests.hpp"
#include "judge/store/contests/topics.hpp"
#include "judge/store/teams.hpp"
#include "judge/store/users.hpp"

namespace gavel::service {
namespace {

// It names no other class, which may be none of the viewer's business.
std::optional<Message> reason_to_keep(const Viewer& viewer, const User& member, const store::MemberTies& ties) {
    if (role_of(member) != Role::student || member.was_staff) {
        return say("Is or was a teacher, an assistant or an admin");
    }
    if (member.classes.size() > 1) {
        return say("Is in another class");
    }
    if (ties.invited_elsewhere.contains(member.id)) {
        return say("Is invited to another class");
    }
    if (ties.own_problems.contains(member.id)) {
        return say("Owns a problem");
    }
    if (ties.work_elsewhere.contains(member.id)) {
        return say("Has work, results or a team outside this class");
    }
    if (!may(viewer, Action::administer) && !ties.entrusted.contains(member.id)) {
        return say("Was not made by your roster or added by an admin, so only an admin can delete it");
    }
    return std::nullopt;
}

// A contest is run by those who are staff in all of its classes, so one class fewer may let more people in.
bool would_open_to_others(App& app, const contest::Contest& work, const ClassId& leaving) {
    return !work.open && std::ranges::any_of(work.classes, [&](const ClassId& other) {
        return std::ranges::any_of(store::members_of(app.db(), other), [&](const User& member) {
            return !member.admin && member.role_in(other) > member.role_in(leaving).value_or(Role::student);
        });
    });
}

void leave_shared_work(App& app, contest::Contest work, const ClassId& id, Time now) {
    work.admins_only = work.admins_only || would_open_to_others(app, work, id);
    std::erase(work.classes, id);
    store::save_contest(app.db(), work, now);
}

void delete_accounts(App& app, const std::vector<User>& accounts) {
    for (const User& account : accounts) {
        for (const auto& team : store::teams_of(app.db(), account.id)) {
            if (team.members.size() == 1 && team.has_member(account.id)) {
                store::delete_team(app.db(), team.number);
            }
        }
        store::delete_user(app.db(), account.id);
    }
}

}  // namespace

ClassDeletion plan_class_deletion(App& app, const Viewer& viewer, const OwnClass& checked) {
    auto& db = app.db();
    const store::Transaction snapshot{db, store::Transaction::Mode::read};
    ClassDeletion plan;
    plan.starts_afresh = teaches_only(viewer, checked.id);
    std::vector<ContestId> own_work;
    for (auto& work : store::contests_of_class(db, checked.id)) {
        if (!work.belongs_to_one_class()) {
            plan.shared.push_back(std::move(work));
            continue;
        }
        own_work.push_back(work.id);
        plan.last_change = std::max(plan.last_change, store::last_change(db, store::topic::contest(work.id)));
        plan.work.push_back(std::move(work));
    }
    const auto ties = store::ties_of_members(db, checked.id, own_work, viewer.now);
    std::vector<UserId> going;
    for (auto& member : store::members_of(db, checked.id)) {
        if (auto reason = reason_to_keep(viewer, member, ties)) {
            plan.kept.push_back({std::move(member), std::move(*reason)});
        } else {
            going.push_back(member.id);
            plan.accounts.push_back(std::move(member));
        }
    }
    plan.deleted = store::count_sent_by(db, going);
    plan.left = store::count_sent_for(db, own_work, going);
    return plan;
}

ClassDeletion delete_class_with_students(App& app, const Viewer& viewer, const OwnClass& checked) {
    return as_admin_action(app, viewer, fmt::format("class delete {} --with-students", checked.id), [&] {
        const auto found = own_class(app, viewer, checked.id);
        auto plan = plan_class_deletion(app, viewer, found);
        for (const auto& work : plan.shared) {
            leave_shared_work(app, work, found.id, viewer.now);
        }
        delete_accounts(app, plan.accounts);
        for (const auto& work : plan.work) {
            store::delete_contest(app.db(), work.id, viewer.now);
        }
        store::unlabel_entrants(app.db(), found.id);
        store::delete_class(app.db(), found.id);
        if (plan.starts_afresh) {
            create_class(app, as_teacher(viewer), found.id);
        }
        return plan;
    });
}

}  // namespace gavel::service
