// Searches generated inputs for ones that expose programs which the tests accept.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "judge/explain/harden/solutions.hpp"
#include "judge/explain/task/oracle.hpp"

namespace gavel::explain {

struct Candidate {
    std::optional<Source> source;  // A submission, which is compiled when its turn first comes.
    Variant variant;
    Variant original;  // For a mutant. An input that fails this too says nothing about it.

    std::size_t inputs_passed = 0;
    std::optional<std::size_t> exposed_by;  // An index into the series of inputs.
};

struct ExposingPlan {
    int threads = 1;
    std::uint64_t seed = 0;
    std::size_t most_inputs = 0;
    std::function<void(std::size_t inputs, std::size_t exposed)> on_progress;  // One call at a time.
};

// Runs the candidates on one series of inputs until the runner's time or the series ends. Each candidate gets an equal
// share of the time, so quick ones see many inputs. Returns the series, with a gap where the generator failed.
[[nodiscard]] std::vector<std::optional<TestFiles>> expose(Oracle& oracle, std::vector<Candidate>& candidates,
                                                           const ExposingPlan& plan);

}  // namespace gavel::explain
