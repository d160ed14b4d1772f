#include "judge/service/contests/special_times.hpp"

#include <algorithm>
#include <functional>

#include "judge/model/dates.hpp"
#include "judge/service/admin_action.hpp"
#include "judge/service/contests/admission.hpp"
#include "judge/store/contests/contests.hpp"
#include "judge/store/contests/entrants.hpp"
#include "judge/store/contests/links.hpp"
#include "judge/store/contests/records.hpp"
#include "judge/store/contests/team_entries.hpp"
#include "judge/store/users.hpp"

namespace gavel::service {
namespace {

void apply_sitting(contest::Terms& terms, const contest::Contest& contest, const std::string& typed, Time now) {
    if (typed.empty()) {
        terms.due = terms.sitting_at ? std::nullopt : terms.due;
        terms.sitting_at.reset();
        return;
    }
    const Time start = dates::parse_time(typed, now, contest.zone).time;
    if (std::chrono::abs(start - contest.schedule.start) > dates::max_duration) {
        throw bad_input("A sitting begins within a year of the common start, {0}.",
                        dates::format_time(contest.schedule.start, contest.zone));
    }
    terms.sitting_at = start;
    terms.due = start + contest.time_allowed();
}

// She may have read the editorial before she sent what her new time covers.
void settle_late_work(App& app, const contest::Record& before, const User& user, const contest::Schedule& window,
                      bool counts) {
    for (const auto& attempt : before.attempts) {
        if (before.entrants[attempt.entrant].includes(user.name) && before.is_upsolving(attempt) &&
            window.is_live(contest::time_of(attempt, before.contest))) {
            store::set_upsolving(app.db(), before.contest.id, SubmissionId{attempt.id}, !counts);
        }
    }
}

void store_time(App& app, const contest::Contest& contest, const User& user, const contest::Terms& terms,
                bool count_late) {
    if (terms.extra_time > dates::max_duration) {
        throw bad_input("Extra time is at most a year.");
    }
    const auto before = store::load_record(app.db(), contest);
    store::set_terms(app.db(), contest.id, user.id, terms);
    settle_late_work(app, before, user, contest.window(terms), count_late);
    store::share_within_teams(app.db(), contest);
}

contest::Terms ended_terms(const contest::Contest& contest, contest::Terms terms, Time now) {
    if (terms.sitting_at > now) {
        apply_sitting(terms, contest, "", now);
    }
    const auto left = contest.closes(terms) - now;
    if (left > terms.extra_time && terms.sitting_at) {
        terms.due = now;
    }
    terms.extra_time -= std::clamp(left, contest::Duration::zero(), terms.extra_time);
    return terms;
}

}  // namespace

User entrant_named(App& app, const contest::Contest& contest, std::string_view name) {
    const auto team = store::find_team_entry(app.db(), contest.id, name);
    auto user = team ? store::find_user(app.db(), team->member) : store::find_user(app.db(), name);
    if (!user || !may_compete(app, *user, contest)) {
        throw Refused{refuse(Refusal::Kind::not_found, "{0} is not an entrant of this contest.", name)};
    }
    return std::move(*user);
}

contest::Terms set_entrant_time(App& app, const Viewer& viewer, const EditableContest& checked, std::string_view name,
                                const TimeForm& form) {
    const auto action = fmt::format("contest {} {} {}{}{}", form.sitting ? "sitting" : "extend", checked.id, name,
                                    form.sitting ? fmt::format(" --start \"{}\"", *form.sitting) : "",
                                    form.extra ? fmt::format(" (extra time in all: \"{}\")", *form.extra) : "");
    return as_admin_action(app, viewer, action, [&] {
        const auto contest = contest_to_change(app, viewer, checked);
        const auto user = entrant_named(app, contest, name);
        auto terms = store::terms_of(app.db(), contest.id, user.id);
        if (form.extra) {
            terms.extra_time = form.extra->empty() ? contest::Duration{} : parse_extra_time(*form.extra);
        }
        if (form.sitting) {
            apply_sitting(terms, contest, *form.sitting, viewer.now);
        }
        // A sitting is put in the past only so that what she sent then counts.
        store_time(app, contest, user, terms, form.count_late || (form.sitting && terms.sitting_at));
        return terms;
    });
}

contest::Terms extend_entrant(App& app, const Viewer& viewer, const EditableContest& checked, std::string_view name,
                              contest::Duration more, bool count_late) {
    const auto action =
        fmt::format("contest extend {} {} --user {}{}", checked.id, dates::format_duration(std::chrono::abs(more)),
                    name, more < contest::Duration::zero() ? " --take-back" : "");
    return as_admin_action(app, viewer, action, [&] {
        const auto contest = contest_to_change(app, viewer, checked);
        const auto user = entrant_named(app, contest, name);
        auto terms = store::terms_of(app.db(), contest.id, user.id);
        if (terms.extra_time + more < contest::Duration::zero()) {
            throw bad_input("The extra time of {0} is only {1}.", name, dates::format_duration(terms.extra_time));
        }
        terms.extra_time += more;
        store_time(app, contest, user, terms, count_late);
        return terms;
    });
}

contest::Contest end_for_everyone(App& app, const Viewer& viewer, const EditableContest& checked) {
    return as_admin_action(app, viewer, fmt::format("contest end {} --everyone", checked.id), [&] {
        const auto contest = end_contest(app, viewer, checked);
        for (const auto& [user, terms] : store::all_terms(app.db(), contest.id)) {
            if (viewer.now < contest.closes(terms)) {
                store::set_terms(app.db(), contest.id, user, ended_terms(contest, terms, viewer.now));
            }
        }
        return store::find_contest(app.db(), contest.id).value();
    });
}

std::vector<contest::Entrant> holding_results(const contest::Record& record, Time now) {
    const auto closes = [&](const contest::Entrant& entrant) { return record.contest.closes(entrant.terms); };
    std::vector<contest::Entrant> holding;
    std::ranges::copy_if(record.entrants, std::back_inserter(holding), [&](const contest::Entrant& entrant) {
        return !entrant.terms.excused && closes(entrant) > std::max(now, record.contest.schedule.end());
    });
    std::ranges::stable_sort(holding, std::greater{}, closes);
    return holding;
}

Message time_summary(const contest::Contest& contest, std::string_view name, const contest::Terms& terms,
                     const std::function<std::string(Time)>& shown) {
    const auto window = contest.window(terms);
    return contest.awaits_opening(terms)
               ? say("{0} has {1} from opening the problems, and until {2} at the latest.", name,
                     dates::format_whole_seconds(contest.own_time + terms.extra_time), shown(window.end()))
               : say("The time of {0} is from {1} until {2}.", name, shown(window.start), shown(window.end()));
}

void stop_finished_clocks(App& app, const contest::Contest& contest, Time now) {
    for (auto& [user, terms] : store::all_terms(app.db(), contest.id)) {
        if (terms.opened_at && !terms.due && contest.closes(terms) <= now) {
            terms.due = *terms.opened_at + contest.own_time;
            store::set_terms(app.db(), contest.id, user, terms);
        }
    }
}

void move_fixed_ends(App& app, const contest::Contest& before, const contest::Contest& after, Time now) {
    const auto more = after.time_allowed() - before.time_allowed();
    if (more == contest::Duration::zero()) {
        return;
    }
    for (auto& [user, terms] : store::all_terms(app.db(), after.id)) {
        if (terms.due && now < before.closes(terms)) {
            terms.due = std::max(*terms.due + more, before.window(terms).start);
            store::set_terms(app.db(), after.id, user, terms);
        }
    }
}

}  // namespace gavel::service
