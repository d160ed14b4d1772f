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
    return has_own_clocks() && (!terms.opened_at || moment < *terms.opened_at);
}

Time Contest::due(const Terms& terms) const {
    if (has_own_clocks() && terms.opened_at) {
        return std::min(schedule.end(), *terms.opened_at + own_time);
    }
    return std::max(schedule.end(), terms.due.value_or(Time{}));
}

Time Contest::closes(const Terms& terms) const {
    return is_homework() ? std::max(due(terms), schedule.end() + late_period) : due(terms);
}

bool Contest::takes_work(const Terms& terms, Time now) const {
    return now >= schedule.start && now < closes(terms) && !awaits_opening(terms);
}

bool Contest::is_blind(Time now, const Terms& terms) const {
    return feedback == Feedback::samples && now < std::max(closes(), closes(terms));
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
    return !thawed && schedule.freeze > Duration::zero() && now >= schedule.freeze_time();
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
