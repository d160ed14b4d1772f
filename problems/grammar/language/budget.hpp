// Bounds the work that a grammar may cause, in steps rather than time so that results repeat.
#pragma once

#include <algorithm>
#include <cstddef>

#include "support/refusal.hpp"

namespace gavel::problems::grammar {

class Budget {
public:
    // Grants may raise it from `steps` to `most`.
    explicit Budget(std::size_t steps, std::size_t most = 0) : allowed_{steps}, most_{std::max(steps, most)} {}

    void spend(std::size_t steps) {
        spent_ += steps;
        if (spent_ > allowed_) {
            throw bad_input("The grammar takes too much work.");
        }
    }
    void grant(std::size_t steps) { allowed_ = std::min(allowed_ + steps, most_); }
    [[nodiscard]] std::size_t spent() const { return spent_; }

private:
    std::size_t allowed_, most_, spent_ = 0;
};

}  // namespace gavel::problems::grammar
