#include "judge/service/classes/agenda.hpp"

#include <algorithm>
#include <functional>
#include <set>

#include "judge/service/access.hpp"
#include "judge/service/classes/grade_sheets.hpp"
#include "judge/service/classes/handing_in.hpp"
#include "judge/service/classes/progress.hpp"
#include "judge/service/contests/admission.hpp"
#include "judge/store/contests/clarifications.hpp"

namespace gavel::service {
namespace {

constexpr std::size_t most_recent_grades = 5;

using AgendaList = std::vector<contest::Contest> Agenda::*;

struct AgendaEntry {
    AgendaList list;
    Time deadline;
    contest::Contest work;
};

// These two give null for what is not on the agenda. No contest that is over comes to them.
AgendaList list_for_homework(App& app, const Viewer& viewer, const contest::Contest& homework,
                             const contest::Terms& terms) {
    if (!is_in_class(viewer.user.value(), homework) || !homework.takes_work(terms, viewer.now) || terms.grade) {
        return nullptr;
    }
    const auto grade = own_grade(app, viewer, homework);
    const bool has_work = grade.owed && !problems_to_do(app, viewer, homework, grade).empty();
    if (homework.is_ladder()) {
        return has_work ? &Agenda::ladders : nullptr;
    }
    if (viewer.now >= homework.due(terms)) {
        return has_work ? &Agenda::late : nullptr;
    }
    return has_work ? &Agenda::to_do : &Agenda::done;
}

AgendaList list_for_contest(App& app, const Viewer& viewer, const contest::Contest& work, const contest::Terms& terms) {
    if (terms.excused || !may_compete(app, viewer.user.value(), work)) {
        return nullptr;
    }
    return viewer.now < work.due(terms) ? &Agenda::to_do : &Agenda::done;
}

// `asked` has the work in which a question waits.
bool needs_its_staff(App& app, const Viewer& viewer, const contest::Contest& work, const std::set<ContestId>& asked) {
    if (!work.is_homework()) {
        return true;
    }
    if (asked.contains(work.id)) {
        return true;
    }
    if (work.is_ladder() || viewer.now < work.schedule.start) {
        return false;
    }
    return viewer.now < work.closes() || contest::withholds_marks(work) ||
           (work.hand_share > 0 && class_progress(app, viewer, work).to_mark > 0);
}

void add_agenda_work(App& app, const Viewer& viewer, Agenda& agenda) {
    std::set<ContestId> asked;
    if (may_somewhere(viewer, Action::answer)) {
        for (const auto& [id, questions] : store::count_waiting(app.db(), Time{})) {
            asked.insert(id);
        }
    }
    const auto is_hers = [&](const ClassId& id) { return std::ranges::count(agenda.classes, id, &Class::id) > 0; };
    const auto calendar = calendar_of(app);
    std::vector<AgendaEntry> entries;
    for (const auto& work : calendar->all()) {
        // A contest may name her, or be open to all.
        const bool may_be_listed =
            !work.archived && (work.is_homework() ? is_hers(work.classes.front()) : !work.is_over(viewer.now));
        const auto rights = may_be_listed ? rights_to(app, viewer, work) : WorkRights{};
        if (!rights.existence) {
            continue;
        }
        const auto terms = terms_of(app, viewer, work);
        AgendaList list = (work.is_homework() ? list_for_homework : list_for_contest)(app, viewer, work, terms);
        if (list == nullptr && rights.all_work && needs_its_staff(app, viewer, work, asked)) {
            list = &Agenda::overseen;
        }
        if (list != nullptr) {
            entries.push_back({.list = list,
                               .deadline = list == &Agenda::late ? work.closes(terms) : work.due(terms),
                               .work = contest::as_shown(work, rights)});
        }
    }
    std::ranges::sort(entries, {}, [](const AgendaEntry& entry) { return std::tie(entry.deadline, entry.work.id); });
    for (auto& entry : entries) {
        (agenda.*entry.list).push_back(std::move(entry.work));
    }
}

// They come from the term's sheet, which withholds what she may not know yet.
void add_recent_grades(App& app, const Viewer& viewer, const ClassId& id, Agenda& agenda) {
    const auto sheet = term_sheet(app, viewer, id, viewer.user.value().name);
    for (std::size_t i = 0; i < sheet.work.size(); ++i) {
        const auto& work = sheet.work[i];
        const auto& grade = sheet.lines.at(0).grades.at(i);
        const bool listed = std::ranges::count(agenda.late, work.id, &contest::Contest::id) > 0 ||
                            std::ranges::count(agenda.grades, work.id, [](auto& each) { return each.work.id; }) > 0;
        if (grade && !listed && !grade->excused && (!grade->open || (work.is_homework() && viewer.now >= grade->due))) {
            agenda.grades.push_back({.work = work,
                                     .class_id = id,
                                     .due = grade->due,
                                     .score = grade->open ? std::nullopt : std::optional{grade->score}});
        }
    }
}

}  // namespace

std::optional<Agenda> agenda_of(App& app, const Viewer& viewer) {
    if (!viewer.user || viewer.user->classes.empty()) {
        return std::nullopt;
    }
    const User& user = *viewer.user;
    const store::Transaction snapshot{app.db(), store::Transaction::Mode::read};
    Agenda agenda{.classes = list_classes(app, viewer)};
    std::erase_if(agenda.classes, [&](const Class& each) { return each.archived || !user.role_in(each.id); });
    if (agenda.classes.empty()) {
        return std::nullopt;
    }
    add_agenda_work(app, viewer, agenda);
    for (const auto& each : agenda.classes) {
        if (user.role_in(each.id) == Role::student) {
            add_recent_grades(app, viewer, each.id, agenda);
        }
    }
    std::ranges::stable_sort(agenda.grades, std::greater{}, &RecentGrade::due);
    agenda.grades.resize(std::min(agenda.grades.size(), most_recent_grades));
    return agenda;
}

}  // namespace gavel::service
