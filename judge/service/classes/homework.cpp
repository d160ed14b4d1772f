#include "judge/service/classes/homework.hpp"

#include <boost/algorithm/string.hpp>
#include <boost/describe/enum_to_string.hpp>

#include <set>

#include "judge/contest/grades.hpp"
#include "judge/model/dates.hpp"
#include "judge/service/access.hpp"
#include "judge/service/accounts/accounts.hpp"
#include "judge/service/admin_action.hpp"
#include "judge/service/classes/archiving.hpp"
#include "judge/service/classes/classes.hpp"
#include "judge/service/classes/descriptions.hpp"
#include "judge/service/classes/weighting.hpp"
#include "judge/service/contests/admission.hpp"
#include "judge/service/contests/problem_list.hpp"
#include "judge/service/contests/settings.hpp"
#include "judge/store/contests/contests.hpp"
#include "judge/store/contests/entrants.hpp"
#include "judge/store/contests/links.hpp"
#include "judge/store/users.hpp"
#include "support/command_hint.hpp"
#include "support/json_line.hpp"
#include "support/text.hpp"

namespace gavel::service {
namespace {

bool may_see_homework(App& app, const Viewer& viewer, const contest::Contest& homework) {
    return homework.is_homework() && rights_to(app, viewer, homework).existence;
}

// Not a deleted one's, to which old links and open forms still lead.
ContestId free_homework_id(App& app, const ClassId& class_id) {
    constexpr std::size_t longest_stem = 24;
    auto stem = boost::to_lower_copy(class_id);
    std::erase_if(stem, !boost::is_alnum());
    for (int number = 1;; ++number) {
        auto id = fmt::format("{}{}hw{}", stem.substr(0, longest_stem), stem.empty() ? "" : "-", number);
        if (!store::was_contest_id_used(app.db(), id)) {
            return id;
        }
    }
}

void apply_deadlines(App& app, contest::Contest& homework, const HomeworkForm& form, Time now) {
    // A form sends each time back as it was shown, which has lost its milliseconds.
    const auto shown = filled_form(homework_settings(), app, homework);
    const auto is_changed = [&](auto field) { return form.*field && form.*field != shown.*field; };
    auto& schedule = homework.schedule;
    Time due = schedule.end();
    bool takes_late_work = homework.late_period > contest::Duration::zero();
    Time late_until = homework.closes();
    // First, because its zone is that of the others.
    if (is_changed(&HomeworkForm::due)) {
        const auto typed = dates::parse_deadline(*form.due, now, homework.zone);
        due = typed.time;
        homework.zone = typed.zone;
    }
    if (is_changed(&HomeworkForm::start)) {
        schedule.start = dates::parse_time(form.start->empty() ? "now" : *form.start, now, homework.zone).time;
    }
    if (is_changed(&HomeworkForm::late_until)) {
        takes_late_work = !form.late_until->empty();
        late_until = takes_late_work ? dates::parse_deadline(*form.late_until, now, homework.zone).time : due;
    }
    if (due <= schedule.start) {
        throw bad_input("Homework must be due after its start, {0}.",
                        dates::format_time(schedule.start, homework.zone));
    }
    if (form.late_until && takes_late_work && late_until < due) {
        throw bad_input("The late period must end after the homework is due.");
    }
    schedule.duration = due - schedule.start;
    homework.late_period = takes_late_work ? std::max(late_until, due) - due : contest::Duration::zero();
}

void apply_grading(contest::Contest& homework, const HomeworkForm& form) {
    if (form.late_penalty) {
        const auto penalty = form.late_penalty->empty() ? 0 : typed_number(*form.late_penalty, 100);
        if (!penalty) {
            throw bad_input("The late penalty is a percentage from 0 to 100, not \"{0}\".", *form.late_penalty);
        }
        if (penalty > homework.late_penalty && homework.late_period == contest::Duration::zero()) {
            throw bad_input("Say until when late work is taken, or leave the penalty out.");
        }
        homework.late_penalty = *penalty;
    }
    if (form.hand_share) {
        const auto share = form.hand_share->empty() ? 0 : typed_number(*form.hand_share, 100);
        if (!share) {
            throw bad_input("The share marked by hand is a percentage from 0 to 100, not \"{0}\".", *form.hand_share);
        }
        homework.hand_share = *share;
    }
    if (form.weight) {
        homework.term_weight = typed_weight(*form.weight);
    }
    if (form.partial) {
        homework.rules = *form.partial ? contest::Rules::ioi : contest::Rules::icpc;
    }
}

contest::Contest save_homework(App& app, const Viewer& viewer, contest::Contest homework, const HomeworkForm& form) {
    require_deadline(homework);
    apply_contents(app, viewer, homework,
                   {.title = form.title,
                    .problems = form.problems,
                    .hidden_copies = form.hidden_copies,
                    .languages = form.languages,
                    .feedback = form.feedback});
    apply_deadlines(app, homework, form, viewer.now);
    apply_grading(homework, form);
    if (form.description) {
        homework.description = checked_description(*form.description);
    }
    return store_homework(app, homework, viewer.now);
}

void apply_terms(contest::Terms& terms, const contest::Contest& homework, const TermsForm& form, Time now) {
    if (form.due) {
        terms.due =
            form.due->empty() ? std::nullopt : std::optional{dates::parse_deadline(*form.due, now, homework.zone).time};
        if (terms.due && terms.due < homework.due()) {
            throw bad_input("An extension ends after the class's deadline, {0}.",
                            dates::format_time(homework.due(), homework.zone));
        }
    }
    apply_grade_terms(terms, form);
}

void move_dates(contest::Contest& homework, const dates::Shift& shift) {
    const auto moved = [&](Time time) { return dates::shifted(time, shift, homework.zone); };
    const Time start = moved(homework.schedule.start);
    // An hour that the clocks skip may bring two dates together.
    const Time due = std::max(moved(homework.due()), start + contest::Duration{1});
    homework.late_period = std::max(moved(homework.closes()), due) - due;
    homework.schedule = {.start = start, .duration = due - start};
}

// A class may well get its own homework again for another day, but hardly another class's twice.
bool repeats(const contest::Contest& copy, const contest::Contest& present, bool within_class) {
    return present.is_homework() && present.title == copy.title && problems_text(present) == problems_text(copy) &&
           (!within_class || present.due() == copy.due());
}

}  // namespace

const SettingTable<HomeworkForm, contest::Contest>& homework_settings() {
    using Form = HomeworkForm;
    using Value = SettingValue;
    // clang-format off
    static const SettingTable<Form, contest::Contest> table{
        {"problems", translatable("Problems"), &Form::problems, "",
         {"--problems", "LIST", "Problem ids, of equal weight unless written ID:WEIGHT"},
         [](auto&, auto& h) { return Value{problems_text(h)}; }},
        {"due", translatable("Due"), &Form::due, "due",
         {"--due", "TIME", "\"2027-01-16 18:00\", Friday, +7d; a day alone means its end"},
         [](auto&, auto& h) { return h.is_ladder() ? Value{"", nullptr} : time_value(h.due(), h.zone); }},
        {"start", translatable("Start"), &Form::start, "start",
         {"--start", "TIME", "When students first see it (default: now)"},
         [](auto&, auto& h) { return time_value(h.schedule.start, h.zone); }},
        {"late_until", translatable("Take late work until"), &Form::late_until, "late_until",
         {"--late-until", "TIME", "Until when late work counts (default: it does not)"},
         [](auto&, auto& h) { return h.closes() > h.due() ? time_value(h.closes(), h.zone) : Value{"", nullptr}; }},
        {"late_penalty", translatable("Late penalty, in percent"), &Form::late_penalty, "late_penalty",
         {"--late-penalty", "PERCENT", "What late work loses (default: 0)"},
         [](auto&, auto& h) { return Value{fmt::to_string(h.late_penalty), json_number(h.late_penalty)}; }},
        {"hand_share", translatable("Marked by hand, in percent"), &Form::hand_share, "hand_share",
         {"--hand-share", "PERCENT", "The share of the grade that is marked by hand (default: 0)"},
         [](auto&, auto& h) { return Value{fmt::to_string(h.hand_share), json_number(h.hand_share)}; }},
        {"weight", translatable("Weight in the term"), &Form::weight, "weight",
         {"--weight", "NUMBER", "Its weight in the term's average; 0 if it does not count (default: 1)"},
         [](auto&, auto& h) { return Value{fmt::to_string(h.term_weight), json_number(h.term_weight)}; }},
        {"title", translatable("Title"), &Form::title, "title",
         {"--title", "TEXT", "The title (default: the id)"},
         [](auto&, auto& h) { return Value{h.title}; }},
        {"description", translatable("Description"), &Form::description, "description",
         {"--description", "TEXT", "What students read above the problems, in Markdown"},
         [](auto&, auto& h) { return Value{h.description}; }},
        {"partial", translatable("Passing some tests earns part of the score"), &Form::partial, "partial",
         {"--partial", "", "Passing some tests earns part of the score (the default)",
          "--all-or-nothing", "Only an accepted program earns anything"},
         [](auto&, auto& h) { return Value{h.is_scored()}; }},
        {"language", translatable("Languages"), &Form::languages, "languages",
         {"--languages", "LIST", "The only ones that count, such as c,python3 (default: all)"},
         [](auto&, auto& h) { return Value{h.languages}; }},
        {"feedback", translatable("Feedback until the end"), &Form::feedback, "feedback",
         {"--feedback", "POLICY", "everything (the default), verdicts or samples, until it closes"},
         [](auto&, auto& h) { return Value{boost::describe::enum_to_string(h.feedback, "")}; }}};
    // clang-format on
    return table;
}

contest::Contest find_homework(App& app, const Viewer& viewer, std::string_view id, std::optional<Action> action) {
    auto homework = store::find_contest(app.db(), id);
    if (!homework || !may_see_homework(app, viewer, *homework)) {
        throw Refused{refuse(Refusal::Kind::not_found, "There is no homework {0}.", id)};
    }
    if (action && !may(viewer, *action, *homework)) {
        throw not_allowed();
    }
    return std::move(*homework);
}

std::vector<contest::Contest> list_homework(App& app, const Viewer& viewer, const std::optional<ClassId>& of) {
    const auto calendar = calendar_of(app);
    std::vector<contest::Contest> listed;
    for (const auto& each : calendar->all()) {
        if (each.is_homework() && (!of || each.classes.front() == of) && may_see_homework(app, viewer, each)) {
            listed.push_back(each);
        }
    }
    std::ranges::sort(listed, {}, [](const auto& each) { return std::pair{each.due(), std::string_view{each.id}}; });
    return listed;
}

void require_deadline(const contest::Contest& homework) {
    if (homework.is_ladder()) {
        throw bad_input("{0} is a ladder, which has no deadlines or grades. Edit it as a ladder.", homework.id);
    }
}

EditableHomework editable_homework(App& app, const Viewer& viewer, std::string_view id) {
    auto homework = find_homework(app, viewer, id, Action::run_contests);
    require_not_archived(homework);
    return EditableHomework{std::move(homework)};
}

contest::Contest new_homework(App& app, const Viewer& viewer, std::string_view id, const TaughtClass& checked) {
    const auto owner = taught_class(app, viewer, checked.id);
    contest::Contest homework{.id = id.empty() ? free_homework_id(app, owner.id) : std::string{id},
                              .schedule = {.start = viewer.now},
                              .zone = dates::parse_zone(app.settings.time_zone),
                              .rules = contest::Rules::ioi,
                              .open = false,
                              .classes = {owner.id},
                              .kind = contest::Kind::homework,
                              .feedback = contest::Feedback::everything};
    require_new_contest_id(app, homework.id);
    return homework;
}

contest::Contest store_homework(App& app, const contest::Contest& homework, Time now) {
    const auto before = store::find_contest(app.db(), homework.id);
    store::save_contest(app.db(), homework, now);
    if (before && !before->is_scored()) {
        store::judge_in_full(app.db(), homework, now);
    }
    store::enter_classes(app.db(), homework);
    store::link_entrants_submissions(app.db(), homework, now);
    return homework;
}

contest::Contest create_homework(App& app, const Viewer& viewer, std::string_view id, const TaughtClass& checked,
                                 const HomeworkForm& form) {
    const auto action =
        fmt::format("homework create {} --class {}{}", id, checked.id, as_flags(homework_settings(), form));
    return as_admin_action(app, viewer, action,
                           [&] { return save_homework(app, viewer, new_homework(app, viewer, id, checked), form); });
}

contest::Contest edit_homework(App& app, const Viewer& viewer, const EditableHomework& checked,
                               const HomeworkForm& changes) {
    return as_admin_action(
        app, viewer, fmt::format("homework edit {}{}", checked.id, as_flags(homework_settings(), changes)),
        [&] { return save_homework(app, viewer, editable_homework(app, viewer, checked.id), changes); });
}

void delete_homework(App& app, const Viewer& viewer, const EditableHomework& checked) {
    as_admin_action(app, viewer, fmt::format("homework delete {}", checked.id), [&] {
        store::delete_contest(app.db(), editable_homework(app, viewer, checked.id).id, viewer.now);
    });
}

std::vector<contest::Contest> copy_homework(App& app, const Viewer& viewer, const std::vector<std::string>& ids,
                                            const TaughtClass& checked, std::string_view shift, bool again) {
    const auto action = fmt::format("homework copy {} --class {} --shift {}", boost::join(ids, " "), checked.id, shift);
    return as_admin_action(app, viewer, action, [&] {
        const auto owner = taught_class(app, viewer, checked.id);
        const auto moved_by = shift.empty() ? dates::Shift{} : dates::parse_shift(shift);
        if (ids.empty()) {
            throw bad_input("Choose the homework to copy.");
        }
        const auto present = store::contests_of_class(app.db(), owner.id);
        std::set<ContestId> copied;
        std::vector<std::string> repeated;
        std::vector<contest::Contest> copies;
        for (const auto& id : ids) {
            auto copy = find_homework(app, viewer, id, Action::run_contests);
            if (!copied.insert(copy.id).second) {
                continue;
            }
            copy.archived.reset();
            move_dates(copy, moved_by);
            const bool within_class = copy.classes.front() == owner.id;
            if (std::ranges::any_of(present, [&](const auto& each) { return repeats(copy, each, within_class); })) {
                repeated.push_back(copy.title);
            }
            copy.id = free_homework_id(app, owner.id);
            copy.classes = {owner.id};
            copy.marks_released = false;
            copies.push_back(store_homework(app, copy, viewer.now));
        }
        if (!repeated.empty() && !again) {
            throw Refused{refuse(Refusal::Kind::conflict,
                                 "Nothing was copied, because {0} already has this homework: {1}. Leave it out, or "
                                 "choose to copy it again{2}.",
                                 owner.id, boost::join(repeated, ", "), command_hint("--again"))};
        }
        return copies;
    });
}

void apply_grade_terms(contest::Terms& terms, const TermsForm& form) {
    constexpr std::size_t longest_note = 500;
    const auto grade_before = terms.grade;
    if (form.grade) {
        terms.grade = typed_number(*form.grade, 100);
        if (!terms.grade && !form.grade->empty()) {
            throw bad_input("A grade is a number from 0 to 100, not \"{0}\".", *form.grade);
        }
        if (terms.grade && contest::rounded_grade(*terms.grade) != *terms.grade) {
            throw bad_input("A grade has at most two decimals, unlike {0}.", *form.grade);
        }
    }
    terms.excused = form.excused.value_or(terms.excused && !(form.grade && terms.grade));
    if (terms.excused && terms.grade && terms.grade != grade_before) {
        throw bad_input("An excused student gets no grade. Choose the excuse or the grade.");
    }
    terms.note = form.note.value_or(terms.note);
    if (!is_plain_line(terms.note, longest_note)) {
        throw bad_input("A note is one line of at most {0} characters.", longest_note);
    }
}

std::string terms_action(std::string_view work, std::string_view student, const TermsForm& form) {
    const auto* command = form.due ? "extend" : form.grade ? "override" : "excuse";
    auto action = fmt::format("{} {} {}", command, work, student);
    action += form.due ? fmt::format(" --due \"{}\"", *form.due) : "";
    action += form.grade ? fmt::format(" --grade \"{}\"", *form.grade) : "";
    if (form.excused) {
        action += *form.excused ? " (excused)" : " (not excused)";
    }
    return action;
}

void set_student_terms(App& app, const Viewer& viewer, const EditableHomework& checked, std::string_view student,
                       const TermsForm& form) {
    as_admin_action(app, viewer, "homework " + terms_action(checked.id, student, form), [&] {
        const auto homework = editable_homework(app, viewer, checked.id);
        require_deadline(homework);
        const auto user = store::find_user(app.db(), student);
        if (!user || !is_entrant(app, *user, homework)) {
            throw Refused{
                refuse(Refusal::Kind::not_found, "{0} is not in the class {1}.", student, homework.classes.front())};
        }
        auto terms = store::terms_of(app.db(), homework.id, user->id);
        apply_terms(terms, homework, form, viewer.now);
        store::set_terms(app.db(), homework.id, user->id, terms);
    });
}

}  // namespace gavel::service
