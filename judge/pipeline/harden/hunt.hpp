// Searches generated inputs for ones that expose programs which the tests accept.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "judge/pipeline/explain/oracle.hpp"
#include "judge/pipeline/harden/subjects.hpp"

namespace gavel::pipeline {

struct Suspect {
    std::optional<Source> source;  // A submission, which is compiled when its turn first comes.
    Variant variant;
    Variant original;  // For a mutant. An input that fails this too says nothing about it.

    std::size_t inputs_passed = 0;
    std::optional<std::size_t> exposed_by;  // An index into the hunt's inputs.
};

struct HuntPlan {
    int threads = 1;
    std::uint64_t seed = 0;
    std::size_t most_inputs = 0;
    std::function<void(std::size_t inputs, std::size_t exposed)> on_progress;  // One call at a time.
};

// Runs the suspects on one series of inputs until the lab's time or the series ends. Each suspect gets an equal share
// of the time, so quick ones see many inputs. Returns the series, with a gap where the generator failed.
[[nodiscard]] std::vector<std::optional<Specimen>> hunt(Oracle& oracle, std::vector<Suspect>& suspects,
                                                        const HuntPlan& plan);

}  // namespace gavel::pipeline
