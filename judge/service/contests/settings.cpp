#include "judge/service/contests/settings.hpp"

#include <boost/algorithm/string.hpp>
#include <boost/describe/enum_from_string.hpp>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cmath>
#include <set>

#include "judge/contest/private_results.hpp"
#include "judge/model/dates.hpp"
#include "judge/service/access.hpp"
#include "judge/service/accounts/accounts.hpp"
#include "judge/service/classes/weighting.hpp"
#include "judge/service/contests/admission.hpp"
#include "judge/service/contests/problem_list.hpp"
#include "judge/service/contests/special_times.hpp"
#include "judge/service/teams/entering.hpp"
#include "judge/store/classes.hpp"
#include "judge/store/contests/contests.hpp"
#include "judge/store/contests/entrants.hpp"
#include "judge/store/contests/links.hpp"
#include "judge/store/contests/team_entries.hpp"
#include "support/refusal.hpp"
#include "support/text.hpp"

namespace gavel::service {
namespace {

using contest::Contest;

std::string as_keyword(const std::string& typed) {
    return boost::to_lower_copy(boost::trim_copy(typed));
}

void apply_times(App& app, Contest& contest, const ContestForm& form, Time now) {
    auto& schedule = contest.schedule;
    const auto before = schedule;
    const auto own_time_before = contest.own_time;
    // A form sends back each time as it was shown, which has lost its milliseconds.
    if (form.start && *form.start != dates::editable_time(schedule.start, contest.zone)) {
        const auto start = dates::parse_time(*form.start, now, app.settings.time_zone);
        schedule.start = start.time;
        contest.zone = start.zone;
    }
    const auto duration = form.duration && *form.duration != dates::format_whole_seconds(schedule.duration)
                              ? dates::parse_duration(*form.duration)
                              : schedule.duration;
    if (form.freeze && *form.freeze != dates::format_whole_seconds(schedule.freeze)) {
        schedule.freeze = as_keyword(*form.freeze).empty() ? contest::Duration{} : dates::parse_duration(*form.freeze);
    }
    if (schedule != before) {
        schedule.duration = duration;
        contest.cut_freeze = {};
    } else if (duration != before.duration) {
        contest.set_length(duration, now);
    }
    if (form.own_time) {
        contest.own_time =
            as_keyword(*form.own_time).empty() ? contest::Duration{} : dates::parse_duration(*form.own_time);
        contest.added_own_time = contest.own_time == own_time_before ? contest.added_own_time : contest::Duration{};
    }
    // A board that shows nothing or nobody else, or whose entrants' clocks differ, has no moment to freeze at.
    if (contest.rules == contest::Rules::oi || contest::keeps_results_private(contest) || contest.has_own_clocks()) {
        schedule.freeze = {};
    }
    if (schedule.duration <= contest::Duration::zero()) {
        throw bad_input("A contest needs a duration, such as 3h.");
    }
    if (schedule.freeze > schedule.duration) {
        throw bad_input("The freeze, {0}, is longer than the contest.", dates::format_duration(schedule.freeze));
    }
    // One that was ended early may be shorter, and can still be edited and extended.
    if (contest.own_time > schedule.duration &&
        (contest.own_time != own_time_before || schedule.duration < before.duration)) {
        throw bad_input("The time for each entrant, {0}, is longer than the contest.",
                        dates::format_duration(contest.own_time));
    }
    contest.thawed = contest.thawed && now >= schedule.end();
}

void apply_rules(Contest& contest, const ContestForm& form) {
    contest.board_published = form.publish_board.value_or(contest.board_published);
    if (form.rules && contest.rules == contest::Rules::oi) {
        contest.feedback = Contest{}.feedback;
    }
    if (form.exam) {
        contest.kind = *form.exam ? contest::Kind::exam : contest::Kind::contest;
    }
    if (form.rules && !boost::describe::enum_from_string(as_keyword(*form.rules).c_str(), contest.rules)) {
        throw bad_input("The rules are icpc, ioi or oi, not \"{0}\".", *form.rules);
    }
    if (form.weight) {
        contest.term_weight = typed_weight(*form.weight);
    }
    if (form.penalty) {
        const auto typed = as_keyword(*form.penalty);
        const auto penalty = typed.empty()
                                 ? Contest{}.penalty
                                 : dates::parse_duration(boost::all(typed, boost::is_digit()) ? typed + "m" : typed);
        contest.penalty = std::chrono::floor<std::chrono::minutes>(penalty);
        if (contest.penalty != penalty || penalty > std::chrono::days{1}) {
            throw bad_input("The penalty is a whole number of minutes, up to a day.");
        }
    }
}

std::vector<std::string> typed_languages(App& app, const std::string& list) {
    auto ids = items_of(boost::to_lower_copy(list));
    for (const auto& id : ids) {
        if (config::find_language(app.languages, id) == nullptr) {
            std::vector<std::string> known;
            std::ranges::transform(app.languages, std::back_inserter(known), &config::Language::id);
            throw bad_input("There is no language {0}. Choose one of: {1}.", id, boost::join(known, ", "));
        }
    }
    return ids;
}

std::vector<ClassId> typed_classes(App& app, const std::string& list) {
    std::set<ClassId> classes;
    const auto add = [&](const std::string& name) {
        const auto found = store::find_class(app.db(), name);
        if (found) {
            classes.insert(found->id);
        }
        return found.has_value();
    };
    std::vector<std::string> lines;
    boost::split(lines, list, boost::is_any_of("\r\n"));
    // A line that is one class's whole name is not cut at its commas.
    for (const auto& line : lines) {
        for (const auto& name : add(boost::trim_copy(line)) ? std::vector<std::string>{} : items_of(line, ",;")) {
            if (!add(name)) {
                throw bad_input("There is no class named \"{0}\".", name);
            }
        }
    }
    return {classes.begin(), classes.end()};
}

// Who entered a contest that is over is history, unless its classes are changed on purpose.
void save_entrants(App& app, const Viewer& viewer, const Contest& contest, const std::optional<Contest>& before,
                   const ContestForm& form, const std::vector<User>& users) {
    const Time now = viewer.now;
    if (form.teams) {
        set_entered_teams(app, viewer, contest, *form.teams);
    }
    if (form.users) {
        require_no_team(app, contest, users);
        store::unname_entrants(app.db(), contest);
        store::name_entrants(app.db(), contest.id, users);
    }
    if (!before || now < contest.schedule.end() || before->classes != contest.classes) {
        store::enter_classes(app.db(), contest);
    }
    if (before && !before->is_scored()) {
        store::judge_in_full(app.db(), contest, now);
    }
    store::link_entrants_submissions(app.db(), contest, now);
    if (form.count_late) {
        store::keep_as_upsolving(app.db(), contest.id, std::nullopt);
    } else if (before && before->schedule.start == contest.schedule.start && before->schedule.end() <= now &&
               before->schedule.end() < contest.schedule.end()) {
        store::keep_as_upsolving(app.db(), contest.id, before->schedule.end());
    }
    store::share_within_teams(app.db(), contest);
}

}  // namespace

std::vector<std::string> items_of(std::string_view list, std::string_view separators) {
    std::string text{list};
    for (const auto* comma : {"，", "、", "；"}) {
        boost::replace_all(text, comma, ",");
    }
    std::vector<std::string> items;
    boost::split(items, text, boost::is_any_of(separators));
    for (auto& item : items) {
        boost::trim(item);
    }
    std::erase(items, "");
    return items;
}

Contest stored_contest(App& app, const Viewer& viewer, std::string_view id, Action action) {
    auto contest = store::find_contest(app.db(), id);
    if (!contest || contest->is_homework() || !rights_to(app, viewer, *contest).existence) {
        throw Refused{no_such_contest(id)};
    }
    if (!may(viewer, action, *contest)) {
        throw not_allowed();
    }
    return std::move(*contest);
}

void check_id(std::string_view id) {
    // The Contest API's limit on an identifier.
    constexpr std::size_t longest_id = 36;
    if (id.empty() || id.size() > longest_id || !boost::all(id, boost::is_alnum() || boost::is_any_of("._-")) ||
        std::isalnum(static_cast<unsigned char>(id.front())) == 0 || id.back() == '.') {
        throw bad_input("An id starts with a letter or a digit, may also hold . _ -, and has at most {0} characters.",
                        longest_id);
    }
}

void require_new_contest_id(App& app, std::string_view id) {
    check_id(id);
    if (store::find_contest(app.db(), id)) {
        throw Refused{refuse(Refusal::Kind::conflict, "There is already a contest or homework {0}.", id)};
    }
}

void require_start(const ContestForm& form) {
    if (form.start.value_or("").empty()) {
        throw bad_input("A contest needs a start, such as 2027-01-09 14:00, now or +10m.");
    }
}

void apply_contents(App& app, const Viewer& viewer, Contest& contest, const ContestForm& form) {
    constexpr std::size_t longest_title = 200;
    if (form.title) {
        contest.title = boost::trim_copy(*form.title);
        if (!is_plain_line(contest.title, longest_title)) {
            throw bad_input("A title is one line of at most {0} characters.", longest_title);
        }
    }
    contest.title = contest.title.empty() ? contest.id : contest.title;
    apply_problems(app, viewer, contest, form);
    if (form.feedback && !boost::describe::enum_from_string(as_keyword(*form.feedback).c_str(), contest.feedback)) {
        throw bad_input("Feedback is everything, verdicts or samples, not \"{0}\".", *form.feedback);
    }
    contest.feedback = contest.rules == contest::Rules::oi ? contest::Feedback::samples : contest.feedback;
    if (form.languages) {
        contest.languages = typed_languages(app, *form.languages);
    }
    if (const auto clash = form.languages || form.problems ? language_clash(app, contest) : std::nullopt) {
        throw bad_input("{0} Allow one of them, or leave the problem out.", *clash);
    }
}

void save_with_form(App& app, const Viewer& viewer, Contest& contest, const ContestForm& form, Plan plan) {
    const auto before = store::find_contest(app.db(), contest.id);
    apply_rules(contest, form);
    apply_times(app, contest, form, viewer.now);
    apply_contents(app, viewer, contest, form);
    if (!before ||
        (plan == Plan::follows && viewer.now < before->schedule.start && contest.schedule != before->schedule)) {
        contest.planned_duration = contest.schedule.duration;
        contest.planned_freeze = contest.schedule.freeze;
    } else if (viewer.now < contest.schedule.end() && contest.schedule.duration < before->schedule.duration) {
        // A length that is corrected while the contest runs must hold for sittings too.
        contest.planned_duration = std::min(contest.planned_duration, contest.schedule.duration);
        contest.planned_freeze = std::min(contest.planned_freeze, contest.planned_duration);
    }
    if (form.classes) {
        contest.classes = typed_classes(app, *form.classes);
    }
    // Entrants whom an admin named may be outside the teacher's classes.
    const bool same_users = before && form.users == entrants_text(app, *before);
    const auto users = users_named(app, same_users ? the_judge() : viewer, form.users.value_or(""));
    const bool names_entrants =
        !users.empty() || !items_of(form.teams.value_or("")).empty() || (form.classes && !contest.classes.empty());
    contest.open = form.open.value_or(contest.open && !names_entrants);
    // A teacher takes a hidden copy instead, since this takes a public problem from other classes too.
    if (may(viewer, Action::administer)) {
        contest.hides_problems = form.hide_problems.value_or(contest.hides_problems);
    }
    if (!may(viewer, Action::run_contests, contest)) {
        throw bad_input("Choose one or more of the classes that you teach.");
    }
    for (const ClassId& id : contest.classes) {
        const auto found = store::find_class(app.db(), id);
        if (found && found->archived && !(before && std::ranges::count(before->classes, id) > 0)) {
            throw archived_class(id);
        }
    }
    store::save_contest(app.db(), contest, viewer.now);
    save_entrants(app, viewer, contest, before, form, users);
    if (before) {
        move_fixed_ends(app, *before, contest, viewer.now);
    }
    contest = store::find_contest(app.db(), contest.id).value();
}

std::string entrants_text(App& app, const Contest& contest) {
    return boost::join(store::named_entrants(app.db(), contest.id), ", ");
}

SettingValue time_value(Time time, std::string_view zone) {
    return {dates::editable_time(time, zone), boost::json::value(dates::format_iso(time))};
}

std::vector<User> users_named(App& app, const Viewer& viewer, std::string_view names) {
    std::vector<User> users;
    for (const auto& name : items_of(names)) {
        users.push_back(managed_user(app, viewer, name));
    }
    return users;
}

std::optional<double> typed_number(std::string_view text, double most) {
    auto digits = boost::trim_copy_if(boost::erase_all_copy(std::string{text}, "％"), boost::is_any_of(" \t%"));
    // A comma before three digits may group thousands.
    if (const auto comma = digits.find(','); comma != std::string::npos && digits.size() - comma <= 3) {
        digits[comma] = '.';
    }
    double number = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), number);
    const bool whole = error == std::errc{} && end == digits.data() + digits.size();
    return whole && !std::signbit(number) && number <= most ? std::optional{number} : std::nullopt;
}

}  // namespace gavel::service
