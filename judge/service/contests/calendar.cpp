#include "judge/service/contests/calendar.hpp"

#include <algorithm>
#include <mutex>
#include <utility>

#include "judge/store/contests/contests.hpp"
#include "judge/store/contests/topics.hpp"

namespace gavel::service {

Calendar::Calendar(std::vector<contest::Contest> contests) : contests_{std::move(contests)} {
    for (const auto& contest : contests_) {
        by_id_[contest.id] = &contest;
        if (contest.kind == contest::Kind::exam) {
            exams_.push_back(&contest);
        }
        for (const auto& problem : contest.problems) {
            by_problem_[problem.id].push_back(&contest);
        }
    }
}

std::span<const contest::Contest* const> Calendar::with_problem(const ProblemId& problem) const {
    const auto found = by_problem_.find(problem);
    return found == by_problem_.end() ? std::span<const contest::Contest* const>{} : found->second;
}

const contest::Contest* Calendar::find(std::string_view id) const {
    const auto found = by_id_.find(id);
    return found == by_id_.end() ? nullptr : found->second;
}

std::shared_ptr<const Calendar> calendar_of(App& app) {
    auto& db = app.db();
    const store::Transaction snapshot{db, store::Transaction::Mode::read};
    const auto serial =
        std::max(store::last_change(db, store::topic::contests), store::last_change(db, store::topic::problems));
    return app.calendar.get({}, serial, [&] { return std::make_shared<const Calendar>(store::all_contests(db)); });
}

}  // namespace gavel::service
