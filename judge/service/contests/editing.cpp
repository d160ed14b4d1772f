#include "judge/service/contests/editing.hpp"

#include <boost/algorithm/string/join.hpp>
#include <boost/describe/enum_to_string.hpp>

#include "judge/contest/clock.hpp"
#include "judge/service/admin_action.hpp"
#include "judge/service/contests/settings.hpp"
#include "judge/store/contests/contests.hpp"
#include "judge/store/contests/entrants.hpp"
#include "judge/store/contests/records.hpp"

namespace gavel::service {
namespace {

void require_start(const ContestForm& form) {
    if (form.start.value_or("").empty()) {
        throw bad_input("A contest needs a start, such as 2027-01-09 14:00, now or +10m.");
    }
}

}  // namespace

ContestForm form_of(App& app, const contest::Contest& contest) {
    return {.title = contest.title,
            .start = contest::editable_time(contest.schedule.start, contest.zone),
            .duration = contest::format_whole_seconds(contest.schedule.duration),
            .freeze = contest::format_whole_seconds(contest.schedule.freeze),
            .rules = boost::describe::enum_to_string(contest.rules, ""),
            .penalty = std::to_string(contest.penalty.count()),
            .problems = problems_text(contest),
            .languages = boost::join(contest.languages, ", "),
            .users = boost::join(store::named_entrants(app.db(), contest.id), ", "),
            .classes = boost::join(contest.classes, ", "),
            .open = contest.open,
            .publish_board = contest.board_published,
            .hide_problems = contest.hides_problems,
            .feedback = boost::describe::enum_to_string(contest.feedback, ""),
            .exam = contest.kind == contest::Kind::exam,
            .own_time = contest::format_duration(contest.own_time)};
}

contest::Contest as_planned(contest::Contest contest) {
    contest.schedule.duration = contest.planned_duration;
    contest.schedule.freeze = contest.planned_freeze;
    contest.cut_freeze = {};
    return contest;
}

OrRefusal<contest::Contest> create_contest(App& app, const Viewer& admin, std::string_view id,
                                           const ContestForm& form) {
    return as_admin_action(app, admin, fmt::format("contest create {}{}", id, flags_of(form)), [&] {
        require_new_contest_id(app, id);
        require_start(form);
        contest::Contest contest{.id = std::string{id}};
        save_with_form(app, admin, contest, form);
        return contest;
    });
}

OrRefusal<contest::Contest> edit_contest(App& app, const Viewer& admin, std::string_view id,
                                         const ContestForm& changes) {
    return as_admin_action(app, admin, fmt::format("contest edit {}{}", id, flags_of(changes)), [&] {
        auto contest = stored_contest(app, admin, id);
        save_with_form(app, admin, contest, changes);
        return contest;
    });
}

OrRefusal<contest::Contest> copy_contest(App& app, const Viewer& admin, std::string_view id, std::string_view new_id,
                                         const ContestForm& changes) {
    return as_admin_action(app, admin, fmt::format("contest copy {} {}{}", id, new_id, flags_of(changes)), [&] {
        const auto original = stored_contest(app, admin, id);
        require_new_contest_id(app, new_id);
        require_start(changes);
        auto copy = as_planned(original);
        copy.id = new_id;
        copy.title = original.title == original.id ? "" : original.title;
        copy.thawed = copy.sources_open = copy.board_published = false;
        copy.hides_problems = original.hides_problems && may(admin, Action::administer);
        auto form = changes;
        if (!form.users) {
            form.users = form_of(app, original).users;
            form.open = changes.open.value_or(original.open && changes.classes.value_or("").empty());
        }
        save_with_form(app, admin, copy, form);
        if (original.has_ghosts) {
            store::insert_ghosts(app.db(), copy.id, store::load_record(app.db(), original));
        }
        return copy;
    });
}

OrRefusal<> delete_contest(App& app, const Viewer& admin, std::string_view id) {
    return as_admin_action(app, admin, fmt::format("contest delete {}", id),
                           [&] { store::delete_contest(app.db(), stored_contest(app, admin, id).id, admin.now); });
}

OrRefusal<contest::Contest> extend_contest(App& app, const Viewer& admin, std::string_view id, std::string_view extra,
                                           bool count_late) {
    return as_admin_action(app, admin, fmt::format("contest extend {} {}", id, extra), [&] {
        auto contest = stored_contest(app, admin, id);
        const auto duration =
            contest.schedule.duration + contest::parse_duration(extra.substr(extra.starts_with('+') ? 1 : 0));
        save_with_form(app, admin, contest, {.duration = contest::format_duration(duration), .count_late = count_late},
                       Plan::kept);
        return contest;
    });
}

OrRefusal<contest::Contest> end_contest(App& app, const Viewer& admin, std::string_view id) {
    return as_admin_action(app, admin, fmt::format("contest end {}", id), [&] {
        auto contest = stored_contest(app, admin, id);
        if (admin.now <= contest.schedule.start) {
            throw Refused{refuse(Refusal::Kind::conflict, "The contest {0} has not started.", id)};
        }
        if (admin.now < contest.schedule.end()) {
            contest.set_length(admin.now - contest.schedule.start, admin.now);
            store::save_contest(app.db(), contest, admin.now);
        }
        return contest;
    });
}

OrRefusal<> set_thawed(App& app, const Viewer& admin, std::string_view id, bool thawed) {
    return as_admin_action(app, admin, fmt::format("contest {} {}", thawed ? "thaw" : "freeze", id), [&] {
        auto contest = stored_contest(app, admin, id);
        if (admin.now < contest.schedule.end()) {
            throw Refused{refuse(Refusal::Kind::conflict, "The contest is not over yet.")};
        }
        contest.thawed = thawed;
        store::save_contest(app.db(), contest, admin.now);
    });
}

OrRefusal<> set_sources_open(App& app, const Viewer& admin, std::string_view id, bool open) {
    return as_admin_action(app, admin, fmt::format("contest {}-sources {}", open ? "open" : "close", id), [&] {
        auto contest = stored_contest(app, admin, id);
        contest.sources_open = open;
        store::save_contest(app.db(), contest, admin.now);
    });
}

}  // namespace gavel::service
