// How far a judging has come, and when it should let another have its slot.
#pragma once

#include <boost/describe/class.hpp>

#include <chrono>
#include <vector>

#include "judge/model/result.hpp"

namespace gavel {

// Judgings of about the same length end soonest one after another, so a smaller lead is no reason to give way.
inline constexpr std::chrono::seconds lead_before_giving_way{2};

// What a judging has had of the slots.
struct SlotUse {
    bool over_limit = false;           // On some test, the program ran until a limit stopped it.
    std::chrono::milliseconds time{};  // On the clock, for its tests.

    // One that is over a limit has its verdict, so it goes behind all that are not, however long they take.
    [[nodiscard]] bool gives_way_to(const SlotUse& other) const {
        return over_limit == other.over_limit ? time >= other.time + lead_before_giving_way : over_limit;
    }
    [[nodiscard]] bool is_long() const { return gives_way_to({}); }
};
BOOST_DESCRIBE_STRUCT(SlotUse, (), (over_limit, time))

// All that it takes to go on in any slot, of any machine.
struct JudgingProgress {
    SlotUse use;
    std::vector<TestResult> tests;  // In order.
};
BOOST_DESCRIBE_STRUCT(JudgingProgress, (), (use, tests))

}  // namespace gavel
