// How a class's grades make the term's average: the weight of each piece of work, and how many are dropped.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "judge/contest/contest.hpp"
#include "judge/service/classes/classes.hpp"

namespace gavel::service {

// Empty means 1.
[[nodiscard]] double typed_weight(std::string_view text);

// The class's homework, contests and exams, also those that have not begun, whose weight the viewer may set.
[[nodiscard]] std::vector<contest::Contest> weighable_work(App& app, const Viewer& viewer, const ClassId& id);

// As typed. What is not set stays.
struct WeightingForm {
    std::optional<std::string> drop_lowest;  // Empty means 0.
    std::map<ContestId, std::string> weights;
};

Class set_weighting(App& app, const Viewer& viewer, const TaughtClass& checked, const WeightingForm& form);

}  // namespace gavel::service
