#include "judge/model/score.hpp"

#include <algorithm>
#include <cmath>

namespace gavel {

Scorecard::Scorecard(const Task& task, Ungrouped ungrouped)
    : named_groups_{task.definition.groups.size()}, graded_{ungrouped == Ungrouped::equal_shares} {
    using problems::Aggregation;
    const bool shares = named_groups_ == 0 && graded_;
    const bool has_hidden = std::ranges::any_of(task.tests, [](const Test& test) { return !test.info.sample; });
    samples_apart_ = named_groups_ > 0 || (shares && has_hidden);

    tallies_.push_back({.group = {.name = "sample"}});
    indices_["sample"] = 0;
    for (const problems::Group& group : task.definition.groups) {
        indices_[group.name] = tallies_.size();
        tallies_.push_back({.group = group});
    }
    tallies_.push_back({.group = {.max_score = named_groups_ == 0 ? full_score : 0,
                                  .aggregation = shares ? Aggregation::sum : Aggregation::all}});
    for (const Test& test : task.tests) {
        ++tallies_[index_of(test.info)].tests;
    }
}

std::size_t Scorecard::index_of(const problems::TestInfo& test) const {
    const auto found = indices_.find(test.sample && test.group.empty() ? "sample" : test.group);
    return samples_apart_ && found != indices_.end() ? found->second : tallies_.size() - 1;
}

// The fraction that a group can still earn, by the tests of those that it needs, directly or not.
double Scorecard::ceiling_of(std::size_t index) const {
    double ceiling = 1;
    std::vector<bool> needed(index + 1);
    needed[index] = true;
    for (std::size_t i = index + 1; i-- > 0;) {
        if (!needed[i]) {
            continue;
        }
        if (i != index && tallies_[index].group.capped_by_needs) {
            ceiling = std::min(ceiling, tallies_[i].worst);
        } else if (i != index && tallies_[i].passed < tallies_[i].recorded) {
            return 0;
        }
        for (const std::string& name : tallies_[i].group.needs) {
            if (const auto found = indices_.find(name); found != indices_.end() && found->second < i) {
                needed[found->second] = true;
            }
        }
    }
    return ceiling;
}

double Scorecard::worth(const problems::TestInfo& test) const {
    const Tally& tally = tallies_[index_of(test)];
    if (named_groups_ == 0) {
        return 1;
    }
    const bool shared = tally.group.aggregation == problems::Aggregation::sum;
    return tally.group.max_score / (shared ? std::max(tally.tests, 1) : 1);
}

bool Scorecard::matters(const problems::TestInfo& test) const {
    const std::size_t index = index_of(test);
    const Tally& tally = tallies_[index];
    if (ceiling_of(index) == 0) {
        return false;
    }
    const auto aggregation = tally.group.aggregation;
    return tally.passed == tally.recorded || aggregation == problems::Aggregation::sum ||
           aggregation == problems::Aggregation::points ||
           (aggregation != problems::Aggregation::all && tally.worst > 0);
}

void Scorecard::record(const problems::TestInfo& test, const TestResult& result) {
    Tally& tally = tallies_[index_of(test)];
    ++tally.recorded;
    tally.passed += result.verdict == Verdict::accepted ? 1 : 0;
    tally.sum += result.fraction;
    tally.product *= result.fraction;
    tally.worst = std::min(tally.worst, result.fraction);
}

double Scorecard::score_of(std::size_t index) const {
    const Tally& tally = tallies_[index];
    if (tally.tests == 0 && tally.group.needs.empty()) {
        return 0;
    }
    double fraction = tally.passed == tally.tests ? 1 : 0;
    if (tally.group.aggregation == problems::Aggregation::sum && tally.tests > 0) {
        fraction = tally.sum / tally.tests;
    } else if (tally.group.aggregation == problems::Aggregation::points) {
        fraction = std::min(tally.sum, 1.0);
    } else if (tally.group.aggregation == problems::Aggregation::min) {
        fraction = tally.recorded == tally.tests ? tally.worst : 0;
    } else if (tally.group.aggregation == problems::Aggregation::product) {
        fraction = tally.recorded == tally.tests ? tally.product : 0;
    }
    return std::min(fraction, ceiling_of(index)) * tally.group.max_score;
}

double Scorecard::share_kept() const {
    constexpr double rounding_error = 1e-9;
    int tests = 0;
    bool failed = false;
    bool full = true;
    for (std::size_t i = 0; i < tallies_.size(); ++i) {
        tests += tallies_[i].tests;
        failed = failed || tallies_[i].passed < tallies_[i].recorded;
        full = full && score_of(i) >= tallies_[i].group.max_score - rounding_error;
    }
    return graded_ && failed && full ? 1 - (1.0 / tests) : 1;
}

double Scorecard::total() const {
    double sum = 0;
    for (std::size_t i = 0; i < tallies_.size(); ++i) {
        sum += score_of(i);
    }
    // Rounded so that three thirds make a whole, and equal scores tie.
    return std::round(sum * share_kept() * 1e6) / 1e6;
}

std::vector<GroupScore> Scorecard::groups() const {
    const double kept = share_kept();
    std::vector<GroupScore> scores;
    for (std::size_t i = 1; i <= named_groups_; ++i) {
        scores.push_back({tallies_[i].group.name, score_of(i) * kept, tallies_[i].group.max_score});
    }
    return scores;
}

}  // namespace gavel
