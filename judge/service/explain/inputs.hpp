// New inputs for a problem, from its author's generator or else from its grammar. For admins.
#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <vector>

#include "judge/model/hash.hpp"
#include "judge/model/problem.hpp"
#include "judge/service/app.hpp"
#include "support/refusal.hpp"

namespace gavel::service {

struct InputOrder {
    int count = 1;
    std::uint64_t seed = 0;
    std::string size = "small";  // Or "mixed" or "large".
    bool for_tests = true;       // The problem's solutions, if it has any, must end cleanly on each and agree.
    std::set<Hash> known;        // Inputs that are not wanted again.
};

// Distinct, accepted by the validators, and none a hidden test already. The same order gives the same inputs. There
// are fewer than were ordered when no more turn up, and a refusal when none does.
[[nodiscard]] std::vector<std::string> generate_inputs(App& app, const Problem& problem, const InputOrder& order);

// The first `count` of the inputs that the validators accept, and on which the solutions end cleanly and agree. Throws
// Refused.
[[nodiscard]] std::vector<std::string> usable_as_tests(App& app, const Problem& problem,
                                                       const std::vector<std::string>& inputs, int count);

}  // namespace gavel::service
