// A test may have lower limits than its problem, whose own are the largest.
#pragma once

#include <chrono>
#include <optional>

#include "judge/model/task.hpp"

namespace gavel {

struct TestLimits {
    std::chrono::milliseconds time{};
    ByteSize memory;

    bool operator==(const TestLimits&) const = default;
};

[[nodiscard]] inline TestLimits limits_of(const problems::Definition& definition, const problems::TestInfo& test) {
    return {test.time_limit.value_or(definition.time_limit.value()),
            test.memory_limit.value_or(definition.memory_limit)};
}

// A limit that a teacher sets holds for every test. An empty one changes nothing.
inline void set_limits(problems::Definition& definition, auto& tests, std::optional<std::chrono::milliseconds> time,
                       std::optional<ByteSize> memory) {
    definition.time_limit = time ? time : definition.time_limit;
    definition.memory_limit = memory.value_or(definition.memory_limit);
    for (auto& test : tests) {
        test.info.time_limit = time ? std::nullopt : test.info.time_limit;
        test.info.memory_limit = memory ? std::nullopt : test.info.memory_limit;
    }
}

// For a trial of how long a solution takes.
inline void stretch_time_limits(Task& task, double factor) {
    const auto stretch = [&](std::optional<std::chrono::milliseconds>& limit) {
        if (limit) {
            limit = std::chrono::ceil<std::chrono::milliseconds>(*limit * factor);
        }
    };
    stretch(task.definition.time_limit);
    for (Test& test : task.tests) {
        stretch(test.info.time_limit);
    }
}

}  // namespace gavel
