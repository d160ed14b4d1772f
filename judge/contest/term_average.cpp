#include "judge/contest/term_average.hpp"

#include <algorithm>

#include "judge/contest/grades.hpp"

namespace gavel::contest {
namespace {

// Far below the two decimals of a grade, and far above the error of a sum.
constexpr double least_gain = 1e-9;

double mean_of_kept(std::span<const WeightedGrade> grades, const std::vector<bool>& dropped) {
    double sum = 0;
    double weights = 0;
    for (std::size_t i = 0; i < grades.size(); ++i) {
        const double weight = dropped[i] ? 0 : grades[i].weight;
        sum += grades[i].score * weight;
        weights += weight;
    }
    return sum / weights;
}

// Up to `count` of the candidates: those that pull an average of `mean` down the most.
std::vector<bool> most_harmful(std::span<const WeightedGrade> grades, std::vector<std::size_t> candidates,
                               std::size_t count, double mean) {
    std::erase_if(candidates, [&](std::size_t i) { return grades[i].score > mean - least_gain; });
    std::ranges::stable_sort(candidates, {},
                             [&](std::size_t i) { return (grades[i].score - mean) * grades[i].weight; });
    candidates.resize(std::min(count, candidates.size()));
    std::vector<bool> chosen(grades.size());
    for (const std::size_t i : candidates) {
        chosen[i] = true;
    }
    return chosen;
}

}  // namespace

TermAverage term_average(std::span<const WeightedGrade> grades, int most_dropped) {
    std::vector<bool> dropped(grades.size());
    if (std::ranges::none_of(grades, [](const WeightedGrade& grade) { return grade.weight > 0; })) {
        return {std::nullopt, dropped};
    }
    std::vector<std::size_t> candidates;
    for (std::size_t i = 0; i < grades.size(); ++i) {
        if (grades[i].droppable && grades[i].weight > 0) {
            candidates.push_back(i);
        }
    }
    const std::size_t count =
        candidates.empty() ? 0 : std::min(static_cast<std::size_t>(std::max(most_dropped, 0)), candidates.size() - 1);

    // With unequal weights the lowest score need not be the best one to drop, and which is depends on the average
    // itself. Choosing again for each better average ends at the best one: Dinkelbach's method.
    double mean = mean_of_kept(grades, dropped);
    while (true) {
        auto choice = most_harmful(grades, candidates, count, mean);
        const double next = mean_of_kept(grades, choice);
        if (next < mean + least_gain) {
            return {rounded_grade(mean), dropped};
        }
        mean = next;
        dropped = std::move(choice);
    }
}

}  // namespace gavel::contest
