// The settings of every contest and homework, kept in memory: most requests consult them.
#pragma once

#include <map>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "judge/contest/contest.hpp"
#include "judge/model/ids.hpp"
#include "judge/service/app.hpp"

namespace gavel::service {

class Calendar {
public:
    explicit Calendar(std::vector<contest::Contest> contests);
    Calendar(const Calendar&) = delete;
    Calendar& operator=(const Calendar&) = delete;

    // Both have the latest start first.
    [[nodiscard]] const std::vector<contest::Contest>& all() const { return contests_; }
    [[nodiscard]] std::span<const contest::Contest* const> with_problem(const ProblemId& problem) const;
    [[nodiscard]] std::span<const contest::Contest* const> exams() const { return exams_; }
    // Null if there is none.
    [[nodiscard]] const contest::Contest* find(std::string_view id) const;

private:
    std::vector<contest::Contest> contests_;
    std::map<std::string_view, const contest::Contest*> by_id_;
    std::map<std::string_view, std::vector<const contest::Contest*>> by_problem_;
    std::vector<const contest::Contest*> exams_;
};

// Not for a transaction that has changed a contest or a problem: the cache would outlive a rollback.
[[nodiscard]] std::shared_ptr<const Calendar> calendar_of(App& app);

}  // namespace gavel::service
