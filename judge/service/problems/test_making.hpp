// More tests for a problem that has a few, from its generator or the grammar of its input.
#pragma once

#include <cstdint>
#include <filesystem>
#include <vector>

#include "judge/service/problems/test_editing.hpp"

namespace gavel::service {

struct TestOrder {
    int small = 0;
    int edge = 0;  // The fewest items, with values at their bounds or beside them.
    int largest = 0;
    std::uint64_t seed = 0;
};

// Writes the inputs into `folder`, ready for add_tests. A kind of which no more turn up comes short.
[[nodiscard]] std::vector<NewTest> make_tests(App& app, const Problem& problem, const TestOrder& order,
                                              const std::filesystem::path& folder);

}  // namespace gavel::service
