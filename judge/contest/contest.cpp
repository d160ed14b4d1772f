#include "judge/contest/contest.hpp"

#include <boost/algorithm/string/predicate.hpp>

#include <algorithm>
#include <utility>

#include "judge/model/source.hpp"
#include "judge/sheets/spreadsheet.hpp"

namespace gavel::contest {

Phase Schedule::phase(Time now) const {
    if (now < start) {
        return Phase::scheduled;
    }
    if (now >= end()) {
        return Phase::ended;
    }
    return now < freeze_time() ? Phase::running : Phase::frozen;
}

Schedule Schedule::lasting(Duration length, Time now) const {
    const bool keeps_moment = freeze > Duration::zero() && now >= (length < duration ? start : freeze_time());
    return {start, length, keeps_moment ? std::max(start + length - freeze_time(), Duration::zero()) : freeze};
}

bool Contest::awaits_opening(const Terms& terms, Time moment) const {
    return has_own_clocks() && !terms.sitting_at && (!terms.opened_at || moment < *terms.opened_at);
}

Duration Contest::time_allowed() const {
    return has_own_clocks() ? own_time : std::max(schedule.duration, planned_duration);
}

Schedule Contest::window(const Terms& terms) const {
    const auto between = [&](Time start, Time end) { return Schedule{start, end + terms.extra_time - start}; };
    if (is_homework()) {
        return between(schedule.start, std::max(schedule.end(), terms.due.value_or(Time{})));
    }
    if (terms.sitting_at) {
        return between(*terms.sitting_at, terms.due.value_or(*terms.sitting_at + time_allowed()));
    }
    if (has_own_clocks() && terms.opened_at) {
        return between(*terms.opened_at, std::min(schedule.end(), terms.due.value_or(*terms.opened_at + own_time)));
    }
    // The board freezes at one moment for all.
    const Duration freeze = schedule.freeze > Duration::zero() ? schedule.freeze + terms.extra_time : Duration{};
    return {schedule.start, schedule.duration + terms.extra_time, freeze};
}

Duration Contest::upsolving_from(const Terms& terms) const {
    return std::max(schedule.duration, window(terms).duration);
}

Time Contest::first_moment() const {
    Time first = schedule.start;
    for (const Terms& terms : special_times) {
        first = std::min(first, terms.sitting_at.value_or(first));
    }
    return first;
}

Time Contest::last_moment() const {
    Time last = closes();
    for (const Terms& terms : special_times) {
        last = terms.excused ? last : std::max(last, closes(terms));
    }
    return last;
}

bool Contest::is_under_way(Time moment) const {
    if (moment >= schedule.start) {
        return !is_over(moment);
    }
    return std::ranges::any_of(special_times, [&](const Terms& terms) { return takes_work(terms, moment); });
}

bool Contest::has_started(const Terms& terms, Time moment) const {
    return moment >= std::min(schedule.start, terms.sitting_at.value_or(schedule.start));
}

bool Contest::has_sitting_to_come(Time now) const {
    return std::ranges::any_of(special_times,
                               [&](const Terms& terms) { return !terms.excused && terms.sitting_at > now; });
}

bool Contest::is_outside_own_time(const Terms& terms, Time now) const {
    return !is_homework() && has_started(terms, now) && !is_over(now) && !takes_work(terms, now);
}

Time Contest::due(const Terms& terms) const {
    return window(terms).end();
}

Time Contest::closes(const Terms& terms) const {
    if (!is_homework()) {
        return due(terms);
    }
    return std::min(std::max(due(terms), schedule.end() + late_period), archived.value_or(Time::max()));
}

bool Contest::takes_work(const Terms& terms, Time now) const {
    return now >= terms.sitting_at.value_or(schedule.start) && now < closes(terms) && !awaits_opening(terms);
}

bool Contest::is_blind(Time now, const Terms& terms) const {
    return feedback == Feedback::samples && now < std::max(last_moment(), closes(terms));
}

void Contest::set_length(Duration length, Time now) {
    const Schedule before = std::exchange(schedule, schedule.lasting(length, now));
    if (before.freeze > Duration::zero() && now >= before.freeze_time()) {
        return;
    }
    const Duration wanted = std::max(cut_freeze, before.freeze);
    if (length > before.duration && cut_freeze > Duration::zero()) {
        schedule.freeze = std::clamp(schedule.end() - now, Duration::zero(), wanted);
    }
    cut_freeze = schedule.freeze < wanted ? wanted : Duration::zero();
}

bool Contest::is_frozen(Time now) const {
    return schedule.freeze > Duration::zero() && now >= schedule.freeze_time() && !(thawed && is_over(now));
}

bool Contest::allows_language(std::string_view language) const {
    return languages.empty() || language == outputs_language ||
           std::ranges::find(languages, language) != languages.end();
}

std::optional<std::size_t> Contest::position_of(std::string_view problem_id) const {
    const auto found = std::ranges::find(problems, problem_id, &Problem::id);
    if (problem_id.empty() || found == problems.end()) {
        return std::nullopt;
    }
    return found - problems.begin();
}

std::optional<std::size_t> Contest::position_named(std::string_view name) const {
    const auto found =
        std::ranges::find_if(problems, [&](auto& problem) { return boost::iequals(problem.label, name); });
    const auto by_id = position_of(name);
    return by_id || found == problems.end() ? by_id : std::optional<std::size_t>{found - problems.begin()};
}

std::string default_label(std::size_t position) {
    return sheets::column_name(position);
}

}  // namespace gavel::contest
