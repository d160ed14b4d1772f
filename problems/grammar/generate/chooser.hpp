// Chooses the sizes and values of one input, within the ranges that it is given.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "problems/grammar/generate/dice.hpp"
#include "problems/grammar/generate/plan.hpp"
#include "problems/grammar/grammar.hpp"

namespace gavel::problems::grammar {

class Chooser {
public:
    // Where in the innermost loop a value goes, and how often the rounds around it have been tried in vain.
    struct Place {
        std::int64_t round = 0, rounds = 1, failures = 0;
    };

    // No size is more than `cap` above its least.
    Chooser(Dice& dice, Budget& budget, Grammar::Size size, Grammar::Values values, std::int64_t cap,
            std::size_t commands);

    std::int64_t size(const Range& range, Plan::Role role, const Place& place);
    Value integer(const Command& command, const Plan& plan, const Range& range, const Place& place);
    // `decimals` is the range of their number. Empty if no such number is in the range.
    std::optional<std::string> real(const Command& command, const Plan& plan, const Range& range, const Range& decimals,
                                    const Place& place);
    std::string word(const Command& command, const Pattern& pattern, const Range& lengths, const Place& place);

    // The most that a size was above its least.
    [[nodiscard]] std::int64_t largest() const { return largest_; }

private:
    const Manner& manner_of(const Command& command);
    Value next_in_order(const Manner& manner, bool rising, const Range& range, const Place& place);
    Value number(Manner manner, const Plan& plan, const Range& range, const Place& place);
    std::string echoed_word();

    Dice& dice_;
    Budget& budget_;
    Grammar::Size size_;
    Grammar::Values values_;
    std::int64_t cap_, largest_ = 0;
    Manner mood_;  // Most commands share it, so that an input is extreme or plain as a whole.
    int echoes_;   // The percentage of values that derive from earlier ones.
    bool many_cases_;
    std::vector<std::optional<Manner>> manners_;
    std::vector<Value> numbers_;
    std::vector<std::string> words_;
};

}  // namespace gavel::problems::grammar
