// Finding problems in a large bank.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "judge/service/problems/catalogue.hpp"

namespace gavel::service {

// What is empty asks nothing. Letter case never counts.
struct ProblemFilter {
    std::string words;  // Each must be part of the id, a title or a tag.
    std::string tag;
    std::optional<int> difficulty;
    std::optional<Progress> progress;
};

// Those that fit, in the natural order of their ids: p2 before p10.
[[nodiscard]] std::vector<ListedProblem> filtered(std::vector<ListedProblem> problems, const ProblemFilter& filter);

}  // namespace gavel::service
