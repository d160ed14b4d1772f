// In an output-only task, the best of each test is kept from one attempt to the next, under every contest's rules.
#pragma once

#include <span>
#include <vector>

#include "judge/contest/record.hpp"

namespace gavel::contest {

class BestOutputs {
public:
    // Adding the same groups again changes nothing.
    void add(std::span<const GroupScore> groups);
    // Adds the attempt, and returns it as if the best outputs so far had been sent with it. A program, and an attempt
    // whose verdict an admin has set, come back as they are.
    [[nodiscard]] Attempt completed(Attempt attempt);

    [[nodiscard]] const std::vector<GroupScore>& groups() const { return best_; }
    [[nodiscard]] double score() const;
    [[nodiscard]] bool solves_task() const;

private:
    std::vector<GroupScore> best_;
};

}  // namespace gavel::contest
