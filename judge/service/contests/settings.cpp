#include "judge/service/contests/settings.hpp"

#include <boost/algorithm/string.hpp>
#include <boost/describe/enum_from_string.hpp>

#include <algorithm>
#include <cctype>
#include <set>

#include "judge/contest/clock.hpp"
#include "judge/service/accounts/accounts.hpp"
#include "judge/service/contests/admission.hpp"
#include "judge/service/problems/catalogue.hpp"
#include "judge/store/contests/contests.hpp"
#include "judge/store/contests/entrants.hpp"
#include "judge/store/contests/records.hpp"
#include "judge/store/problems.hpp"
#include "support/refusal.hpp"
#include "support/text.hpp"

namespace gavel::service {
namespace {

using contest::Contest;

std::vector<std::string> items_of(std::string_view list, std::string_view separators = ",; \t\r\n") {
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

std::string as_keyword(const std::string& typed) {
    return boost::to_lower_copy(boost::trim_copy(typed));
}

void apply_times(App& app, Contest& contest, const ContestForm& form, Time now) {
    auto& schedule = contest.schedule;
    const auto before = schedule;
    // A form sends back the start as it was shown, which has lost its milliseconds and its zone's name.
    if (form.start && *form.start != contest::format_time(schedule.start, contest.zone)) {
        const auto start = contest::parse_time(*form.start, now, app.settings.time_zone);
        schedule.start = start.time;
        contest.zone = start.zone;
    }
    if (form.duration) {
        schedule.duration = contest::parse_duration(*form.duration);
    }
    if (form.freeze) {
        schedule.freeze =
            as_keyword(*form.freeze).empty() ? contest::Duration{} : contest::parse_duration(*form.freeze);
    }
    if (schedule.start == before.start && schedule.freeze == before.freeze && schedule.duration > before.duration) {
        schedule = before.extended(schedule.duration - before.duration, now);
    }
    if (schedule.duration <= contest::Duration::zero()) {
        throw bad_input("A contest needs a duration, such as 3h.");
    }
    if (schedule.freeze > schedule.duration) {
        throw bad_input("The freeze, {0}, is longer than the contest.", contest::format_duration(schedule.freeze));
    }
    contest.thawed = contest.thawed && now >= schedule.end();
}

void apply_rules(Contest& contest, const ContestForm& form) {
    if (form.rules && !boost::describe::enum_from_string(as_keyword(*form.rules).c_str(), contest.rules)) {
        throw bad_input("The rules are icpc or ioi, not \"{0}\".", *form.rules);
    }
    if (form.penalty) {
        const auto typed = as_keyword(*form.penalty);
        const auto penalty = typed.empty()
                                 ? Contest{}.penalty
                                 : contest::parse_duration(boost::all(typed, boost::is_digit()) ? typed + "m" : typed);
        contest.penalty = std::chrono::floor<std::chrono::minutes>(penalty);
        if (contest.penalty != penalty || penalty > std::chrono::days{1}) {
            throw bad_input("The penalty is a whole number of minutes, up to a day.");
        }
    }
}

// Each has the label that was typed, or none.
std::vector<contest::Problem> typed_problems(App& app, std::string list) {
    boost::replace_all(list, " =", "=");
    boost::replace_all(list, "= ", "=");
    std::vector<contest::Problem> problems;
    std::set<ProblemId> ids;
    for (const auto& item : items_of(list)) {
        const auto equals = item.find('=');
        const bool labelled = equals != std::string::npos;
        const auto problem = find_problem(app, the_judge(), labelled ? item.substr(equals + 1) : item).value();
        if (!ids.insert(problem.id).second) {
            throw bad_input("The problem {0} is listed twice.", problem.id);
        }
        problems.push_back({.label = labelled ? item.substr(0, equals) : "", .id = problem.id, .title = problem.title});
    }
    return problems;
}

void label_problems(std::vector<contest::Problem>& problems) {
    constexpr std::size_t longest_label = 8;
    if (problems.empty() || problems.size() > contest::max_problems) {
        throw bad_input("A contest needs from 1 to {0} problems.", contest::max_problems);
    }
    std::set<std::string> taken;
    for (const auto& problem : problems) {
        if (problem.label.size() > longest_label || !boost::all(problem.label, boost::is_alnum())) {
            throw bad_input("A label has up to {0} letters and digits, unlike \"{1}\".", longest_label, problem.label);
        }
        if (!problem.label.empty() && !taken.insert(boost::to_upper_copy(problem.label)).second) {
            throw bad_input("The label {0} is used twice.", problem.label);
        }
    }
    for (std::size_t next = 0; auto& problem : problems) {
        while (problem.label.empty()) {
            const auto label = contest::default_label(next++);
            problem.label = taken.contains(label) ? "" : label;
        }
    }
}

void map_problems(std::vector<contest::Problem>& imported, const std::vector<contest::Problem>& local) {
    for (auto& problem : imported) {
        problem.id.clear();
    }
    for (std::size_t position = 0; position < local.size(); ++position) {
        const auto label = local[position].label.empty() && position < imported.size() ? imported[position].label
                                                                                       : local[position].label;
        const auto found =
            std::ranges::find_if(imported, [&](auto& problem) { return boost::iequals(problem.label, label); });
        if (found == imported.end()) {
            throw bad_input("The imported contest has no problem {0} to map {1} to.",
                            label.empty() ? contest::default_label(position) : label, local[position].id);
        }
        if (!found->id.empty()) {
            throw bad_input("The label {0} is used twice.", label);
        }
        found->id = local[position].id;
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

// One that the contest has already may have lost its last member.
std::vector<std::string> typed_classes(App& app, const std::string& list, const std::vector<std::string>& present) {
    auto known = store::all_classes(app.db());
    known.insert(known.end(), present.begin(), present.end());
    std::set<std::string> classes;
    const auto add = [&](const std::string& name) {
        const auto before = classes.size();
        std::ranges::copy_if(known, std::inserter(classes, classes.end()),
                             [&](auto& c) { return boost::iequals(c, name); });
        return classes.size() > before ||
               std::ranges::any_of(classes, [&](auto& c) { return boost::iequals(c, name); });
    };
    std::vector<std::string> lines;
    boost::split(lines, list, boost::is_any_of("\r\n"));
    // A line that is one class's whole name is not cut at its commas.
    for (const auto& line : lines) {
        for (const auto& name : add(boost::trim_copy(line)) ? std::vector<std::string>{} : items_of(line, ",;")) {
            if (!add(name)) {
                throw bad_input("No user is in a class named \"{0}\".", name);
            }
        }
    }
    return {classes.begin(), classes.end()};
}

}  // namespace

Contest stored_contest(App& app, std::string_view id) {
    auto contest = store::find_contest(app.db(), id);
    if (!contest) {
        throw Refused{no_such_contest(id)};
    }
    return std::move(*contest);
}

void require_new_contest_id(App& app, std::string_view id) {
    // The Contest API's limit on an identifier.
    constexpr std::size_t longest_id = 36;
    if (id.empty() || id.size() > longest_id || !boost::all(id, boost::is_alnum() || boost::is_any_of("._-")) ||
        std::isalnum(static_cast<unsigned char>(id.front())) == 0 || id.back() == '.') {
        throw bad_input(
            "A contest's id starts with a letter or a digit, may also hold . _ -, and has at most {0} characters.",
            longest_id);
    }
    if (store::find_contest(app.db(), id)) {
        throw Refused{refuse(Refusal::Kind::conflict, "There is already a contest {0}.", id)};
    }
}

void save_with_form(App& app, Contest& contest, const ContestForm& form, Time now) {
    constexpr std::size_t longest_title = 200;
    if (form.title) {
        contest.title = boost::trim_copy(*form.title);
        if (!is_plain_line(contest.title, longest_title)) {
            throw bad_input("A title is one line of at most {0} characters.", longest_title);
        }
    }
    contest.title = contest.title.empty() ? contest.id : contest.title;
    apply_times(app, contest, form, now);
    apply_rules(contest, form);
    if (form.problems && contest.has_ghosts) {
        map_problems(contest.problems, typed_problems(app, *form.problems));
    } else if (!contest.has_ghosts) {
        contest.problems = form.problems ? typed_problems(app, *form.problems) : contest.problems;
        label_problems(contest.problems);
    }
    if (form.languages) {
        contest.languages = typed_languages(app, *form.languages);
    }
    if (form.classes) {
        contest.classes = typed_classes(app, *form.classes, contest.classes);
    }
    const auto users = users_named(app, form.users.value_or(""));
    contest.open = form.open.value_or(contest.open && users.empty() && (!form.classes || contest.classes.empty()));

    store::save_contest(app.db(), contest, now);
    if (form.users) {
        store::unname_entrants(app.db(), contest.id);
        store::name_entrants(app.db(), contest.id, users);
    }
    for (const auto& problem : contest.problems) {
        if (form.hide_problems && !problem.id.empty()) {
            store::set_hidden(app.db(), problem.id, true);
        }
    }
    store::link_entrants_submissions(app.db(), contest);
    contest = stored_contest(app, contest.id);
}

std::string flags_of(const ContestForm& form) {
    std::string flags;
    for (const auto& [name, value] : std::initializer_list<std::pair<const char*, const std::optional<std::string>*>>{
             {"title", &form.title},
             {"start", &form.start},
             {"duration", &form.duration},
             {"freeze", &form.freeze},
             {"rules", &form.rules},
             {"penalty", &form.penalty},
             {"problems", &form.problems},
             {"languages", &form.languages},
             {"users", &form.users},
             {"classes", &form.classes}}) {
        flags += *value ? fmt::format(" --{} \"{}\"", name, **value) : "";
    }
    return flags + (form.open ? *form.open ? " --open" : " --closed" : "") +
           (form.hide_problems ? " --hide-problems" : "");
}

std::vector<UserId> users_named(App& app, std::string_view names) {
    std::vector<UserId> users;
    for (const auto& name : items_of(names)) {
        users.push_back(find_user(app, name).value().id);
    }
    return users;
}

}  // namespace gavel::service
