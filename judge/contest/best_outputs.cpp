#include "judge/contest/best_outputs.hpp"

#include <algorithm>

#include "judge/model/source.hpp"

namespace gavel::contest {
namespace {

double worst_fraction(const GroupScore& group) {
    double worst = 1;
    for (const auto& [name, fraction] : group.tests) {
        worst = std::min(worst, fraction);
    }
    return worst;
}

// Of the group's points, by its tests.
double fraction_earned(const GroupScore& group) {
    double sum = 0;
    double product = 1;
    for (const auto& [name, fraction] : group.tests) {
        sum += fraction;
        product *= fraction;
    }
    switch (group.aggregation) {
        case problems::Aggregation::sum:
            return sum / static_cast<double>(group.tests.size());
        case problems::Aggregation::points:
            return std::min(sum, 1.0);
        case problems::Aggregation::min:
            return worst_fraction(group);
        case problems::Aggregation::product:
            return product;
        case problems::Aggregation::all:
            break;
    }
    return worst_fraction(group) >= 1 ? 1 : 0;
}

bool is_complete(const GroupScore& group) {
    constexpr double rounding_error = 1e-9;
    return group.max_score > 0 ? group.score >= group.max_score - rounding_error : worst_fraction(group) >= 1;
}

}  // namespace

// The newest attempt says which groups and tests there are, in case the problem has changed.
void BestOutputs::add(std::span<const GroupScore> groups) {
    std::map<std::string, double> earlier_tests;
    std::map<std::string, double> earlier_scores;
    for (GroupScore& group : best_) {
        earlier_tests.merge(group.tests);
        earlier_scores[group.name] = group.score;
    }
    best_.assign(groups.begin(), groups.end());
    for (GroupScore& group : best_) {
        for (auto& [name, fraction] : group.tests) {
            fraction = std::max(fraction, earlier_tests[name]);
        }
        group.score = std::max({group.score, std::min(earlier_scores[group.name], group.max_score),
                                group.tests.empty() ? 0 : fraction_earned(group) * group.max_score});
    }
}

Attempt BestOutputs::completed(Attempt attempt) {
    if (attempt.language != outputs_language) {
        return attempt;
    }
    if (attempt.is_pending()) {
        attempt.score = score();
    } else if (attempt.groups) {
        add(*attempt.groups);
        attempt.score = score();
        attempt.groups = std::make_shared<const std::vector<GroupScore>>(best_);
        attempt.verdict = solves_task() ? Verdict::accepted : attempt.verdict;
    }
    return attempt;
}

bool BestOutputs::solves_task() const {
    return !best_.empty() && std::ranges::all_of(best_, is_complete);
}

double BestOutputs::score() const {
    double sum = 0;
    for (const GroupScore& group : best_) {
        sum += group.score;
    }
    return sum;
}

}  // namespace gavel::contest
