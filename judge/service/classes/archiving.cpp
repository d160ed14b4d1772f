#include "judge/service/classes/archiving.hpp"

#include <algorithm>

#include "judge/contest/grades.hpp"
#include "judge/service/admin_action.hpp"
#include "judge/store/contests/contests.hpp"
#include "judge/store/contests/records.hpp"
#include "judge/store/contests/topics.hpp"

namespace gavel::service {
namespace {

bool goes_on_for_others(App& app, const contest::Contest& work, const ClassId& id) {
    return work.open || std::ranges::any_of(work.classes, [&](const ClassId& other) {
               const auto found = store::find_class(app.db(), other);
               return other != id && !(found && found->archived);
           });
}

bool takes_work_from_anyone(App& app, const contest::Contest& homework, Time now) {
    return now < homework.closes() ||
           std::ranges::any_of(
               store::load_record(app.db(), homework).entrants,
               [&](const contest::Entrant& each) { return now < homework.closes(each.terms); });
}

}  // namespace

void require_not_archived(const contest::Contest& work) {
    if (work.archived) {
        throw archived_class(work.classes.back());
    }
}

ArchivingEffect archiving_effect(App& app, const Viewer& viewer, const OwnClass& checked) {
    const store::Transaction snapshot{app.db(), store::Transaction::Mode::read};
    ArchivingEffect effect;
    for (auto& work : store::contests_of_class(app.db(), checked.id)) {
        if (contest::withholds_marks(work)) {
            effect.unreleased.push_back(work);
        }
        if (!work.is_homework()) {
            if (!work.is_over(viewer.now)) {
                (goes_on_for_others(app, work, checked.id) ? effect.shared : effect.in_the_way)
                    .push_back(std::move(work));
            }
        } else if (viewer.now < work.schedule.start) {
            effect.in_the_way.push_back(std::move(work));
        } else if (!work.is_ladder() && takes_work_from_anyone(app, work, viewer.now)) {
            effect.closing.push_back(std::move(work));
        }
    }
    return effect;
}

void set_archived(App& app, const Viewer& viewer, const OwnClass& checked, bool archived) {
    as_admin_action(app, viewer, fmt::format("class {} {}", archived ? "archive" : "unarchive", checked.id), [&] {
        auto found = own_class(app, viewer, checked.id);
        if (found.archived.has_value() == archived) {
            return;
        }
        if (const auto effect = archiving_effect(app, viewer, found); archived && !effect.in_the_way.empty()) {
            throw Refused{refuse(Refusal::Kind::conflict, "{0} is still to come or to end. End it or delete it first.",
                                 effect.in_the_way.front().title)};
        }
        found.archived = archived ? std::optional{viewer.now} : std::nullopt;
        store::save_class(app.db(), found, viewer.now);
        store::note_change(app.db(), store::topic::contests);
        for (const auto& work : store::contests_of_class(app.db(), found.id)) {
            store::note_change(app.db(), store::topic::contest(work.id));
        }
    });
}

}  // namespace gavel::service
