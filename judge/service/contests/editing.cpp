#include "judge/service/contests/editing.hpp"

#include <boost/describe/enum_to_string.hpp>

#include "judge/model/dates.hpp"
#include "judge/service/admin_action.hpp"
#include "judge/service/classes/archiving.hpp"
#include "judge/service/contests/problem_list.hpp"
#include "judge/service/contests/settings.hpp"
#include "judge/service/contests/special_times.hpp"
#include "judge/service/teams/entering.hpp"
#include "judge/store/contests/contests.hpp"
#include "judge/store/contests/records.hpp"
#include "support/json_line.hpp"

namespace gavel::service {

const SettingTable<ContestForm, contest::Contest>& contest_settings() {
    using boost::describe::enum_to_string;
    using namespace contest;
    using Form = ContestForm;
    using Value = SettingValue;
    // clang-format off
    static const SettingTable<Form, Contest> table{
        {"start", translatable("Start"), &Form::start, "start",
         {"--start", "TIME", "\"2027-01-09 14:00\", with a zone such as +08:00 if you like; now; +10m"},
         [](auto&, auto& c) { return time_value(c.schedule.start, c.zone); }},
        {"duration", translatable("Duration"), &Form::duration, "duration_ms",
         {"--duration", "LENGTH", "Such as 3h, 90m or 2:30"},
         [](auto&, auto& c) { return Value{dates::format_whole_seconds(c.schedule.duration), c.schedule.duration.count()}; }},
        {"problems", translatable("Contest problems"), &Form::problems, "",
         {"--problems", "LIST", "Problem ids, labelled A, B, ... unless written LABEL=ID; ID:WEIGHT weighs one"},
         [](auto&, auto& c) { return Value{problems_text(c)}; }},
        {"title", translatable("Title"), &Form::title, "title",
         {"--title", "TEXT", "The title (default: the id)"},
         [](auto&, auto& c) { return Value{c.title}; }},
        {"rules", translatable("Scoring"), &Form::rules, "rules",
         {"--rules", "RULES", "icpc (the default), ioi or oi"},
         [](auto&, auto& c) { return Value{enum_to_string(c.rules, "")}; }},
        {"freeze", translatable("Freeze"), &Form::freeze, "freeze_ms",
         {"--freeze", "LENGTH", "How long before the end the board freezes, such as 1h (default: never)"},
         [](auto&, auto& c) { return Value{dates::format_whole_seconds(c.schedule.freeze), c.schedule.freeze.count()}; }},
        {"penalty", translatable("Minutes added for a rejected try"), &Form::penalty, "penalty",
         {"--penalty", "MINUTES", "What a rejection costs under ICPC rules (default: 20)"},
         [](auto&, auto& c) { return Value{std::to_string(c.penalty.count()), c.penalty.count()}; }},
        {"language", translatable("Languages"), &Form::languages, "languages",
         {"--languages", "LIST", "The allowed languages, such as cpp,python3 (default: all)"},
         [](auto&, auto& c) { return Value{c.languages}; }},
        {"users", translatable("User names"), &Form::users, "",
         {"--users", "LIST", "Close it to all but these users and any --classes"},
         [](auto& app, auto& c) { return Value{entrants_text(app, c)}; }},
        {"teams", translatable("Teams"), &Form::teams, "",
         {"--teams", "LIST", "Enter these teams, each as one row, and close it as --users does"},
         [](auto& app, auto& c) { return Value{entered_teams(app, c)}; }},
        {"class", translatable("Classes"), &Form::classes, "classes",
         {"--classes", "LIST", "Close it to all but these classes and any --users"},
         [](auto&, auto& c) { return Value{c.classes}; }},
        {"", "", &Form::open, "open",
         {"--open", "", "Let every user take part (the default)", "--closed", "Let only its entrants see it"},
         [](auto&, auto& c) { return Value{c.open}; }},
        {"publish_board", translatable("Published board"), &Form::publish_board, "board_published",
         {"--publish-board", "", "Show its board, with user names, to anyone, even visitors",
          "--unpublish-board", "Show it only to those who may take part (the default)"},
         [](auto&, auto& c) { return Value{c.board_published}; }},
        {"hide_problems", translatable("Hidden"), &Form::hide_problems, "hides_problems",
         {"--hide-problems", "",
          "Hide even its public problems from entrants until the start, and from others until the end",
          "--show-problems", "Do not hide them (the default)"},
         [](auto&, auto& c) { return Value{c.hides_problems}; }},
        {"feedback", translatable("Feedback until the end"), &Form::feedback, "feedback",
         {"--feedback", "POLICY", "What entrants learn until the end: everything, verdicts (the default) or samples"},
         [](auto&, auto& c) { return Value{enum_to_string(c.feedback, "")}; }},
        {"exam", translatable("Exam"), &Form::exam, "exam",
         {"--exam", "", "Keep entrants from other problems and their earlier code while it runs",
          "--no-exam", "Do not keep them from those (the default)"},
         [](auto&, auto& c) { return Value{c.kind == Kind::exam}; }},
        {"weight", translatable("Weight in the term"), &Form::weight, "weight",
         {"--weight", "NUMBER", "Its weight in its classes' term averages; 0 if it does not count (default: 1)"},
         [](auto&, auto& c) { return Value{fmt::to_string(c.term_weight), json_number(c.term_weight)}; }},
        {"own_time", translatable("Time for each entrant"), &Form::own_time, "own_time_ms",
         {"--own-time", "LENGTH", "Give each entrant this long from opening it, within the duration"},
         [](auto&, auto& c) { return Value{dates::format_duration(c.own_time), c.own_time.count()}; }}};
    // clang-format on
    return table;
}

contest::Contest as_planned(contest::Contest contest) {
    contest.schedule.duration = contest.planned_duration;
    contest.schedule.freeze = contest.planned_freeze;
    contest.cut_freeze = {};
    contest.own_time -= std::exchange(contest.added_own_time, {});
    contest.special_times.clear();
    return contest;
}

EditableContest editable_contest(App& app, const Viewer& viewer, std::string_view id) {
    return EditableContest{stored_contest(app, viewer, id)};
}

EditableContest contest_to_change(App& app, const Viewer& viewer, const EditableContest& checked) {
    auto contest = editable_contest(app, viewer, checked.id);
    require_not_archived(contest);
    return contest;
}

contest::Contest create_contest(App& app, const Teacher& admin, std::string_view id, const ContestForm& form) {
    return as_admin_action(app, admin, fmt::format("contest create {}{}", id, as_flags(contest_settings(), form)), [&] {
        require_new_contest_id(app, id);
        require_start(form);
        contest::Contest contest{.id = std::string{id}};
        save_with_form(app, admin, contest, form);
        return contest;
    });
}

contest::Contest edit_contest(App& app, const Viewer& admin, const EditableContest& checked,
                              const ContestForm& changes) {
    return as_admin_action(app, admin,
                           fmt::format("contest edit {}{}", checked.id, as_flags(contest_settings(), changes)), [&] {
                               contest::Contest contest = contest_to_change(app, admin, checked);
                               save_with_form(app, admin, contest, changes);
                               return contest;
                           });
}

contest::Contest copy_contest(App& app, const Viewer& admin, const EditableContest& checked, std::string_view new_id,
                              const ContestForm& changes) {
    return as_admin_action(
        app, admin, fmt::format("contest copy {} {}{}", checked.id, new_id, as_flags(contest_settings(), changes)),
        [&] {
            const auto original = editable_contest(app, admin, checked.id);
            require_new_contest_id(app, new_id);
            require_start(changes);
            auto copy = as_planned(original);
            copy.id = new_id;
            copy.title = original.title == original.id ? "" : original.title;
            copy.thawed = copy.sources_open = copy.board_published = copy.admins_only = false;
            copy.hides_problems = original.hides_problems && may(admin, Action::administer);
            auto form = changes;
            if (!form.users) {
                form.users = entrants_text(app, original);
                form.open = changes.open.value_or(original.open &&
                                                  (changes.classes.value_or("") + changes.teams.value_or("")).empty());
            }
            auto teams = entered_teams(app, original);
            std::erase_if(teams, [&](const TeamId& team) { return !store::find_team(app.db(), team); });
            form.teams = changes.teams.value_or(fmt::to_string(fmt::join(teams, ",")));
            save_with_form(app, admin, copy, form);
            if (original.has_ghosts) {
                store::insert_ghosts(app.db(), copy.id, store::load_record(app.db(), original));
            }
            return copy;
        });
}

void delete_contest(App& app, const Viewer& admin, const EditableContest& checked) {
    as_admin_action(app, admin, fmt::format("contest delete {}", checked.id),
                    [&] { store::delete_contest(app.db(), contest_to_change(app, admin, checked).id, admin.now); });
}

contest::Duration parse_extra_time(std::string_view typed) {
    return dates::parse_duration(typed.substr(typed.starts_with('+') ? 1 : 0));
}

contest::Contest extend_contest(App& app, const Viewer& admin, const EditableContest& checked, std::string_view extra,
                                bool count_late) {
    return as_admin_action(app, admin, fmt::format("contest extend {} {}", checked.id, extra), [&] {
        contest::Contest contest = contest_to_change(app, admin, checked);
        const auto more = parse_extra_time(extra);
        const auto duration = contest.schedule.duration + more;
        // After the end nobody is sitting it, and those who missed it must not get longer than the others had.
        if (contest.has_own_clocks() && admin.now < contest.schedule.end()) {
            stop_finished_clocks(app, contest, admin.now);
            contest.own_time += more;
            contest.added_own_time += more;
        }
        save_with_form(app, admin, contest, {.duration = dates::format_duration(duration), .count_late = count_late},
                       Plan::kept);
        return contest;
    });
}

contest::Contest end_contest(App& app, const Viewer& admin, const EditableContest& checked) {
    return as_admin_action(app, admin, fmt::format("contest end {}", checked.id), [&] {
        contest::Contest contest = contest_to_change(app, admin, checked);
        if (admin.now <= contest.schedule.start) {
            throw Refused{refuse(Refusal::Kind::conflict, "The contest {0} has not started.", checked.id)};
        }
        if (admin.now < contest.schedule.end()) {
            contest.set_length(admin.now - contest.schedule.start, admin.now);
            store::save_contest(app.db(), contest, admin.now);
        }
        return contest;
    });
}

void set_thawed(App& app, const Viewer& admin, const EditableContest& checked, bool thawed) {
    as_admin_action(app, admin, fmt::format("contest {} {}", thawed ? "thaw" : "freeze", checked.id), [&] {
        contest::Contest contest = contest_to_change(app, admin, checked);
        if (!contest.is_over(admin.now)) {
            throw Refused{refuse(Refusal::Kind::conflict, "The contest is not over yet.")};
        }
        contest.thawed = thawed;
        store::save_contest(app.db(), contest, admin.now);
    });
}

void set_sources_open(App& app, const Viewer& admin, const EditableContest& checked, bool open) {
    as_admin_action(app, admin, fmt::format("contest {}-sources {}", open ? "open" : "close", checked.id), [&] {
        contest::Contest contest = contest_to_change(app, admin, checked);
        contest.sources_open = open;
        store::save_contest(app.db(), contest, admin.now);
    });
}

}  // namespace gavel::service
