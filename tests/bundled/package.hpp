// Runs the programs of a bundled package, as built beside these tests.
#pragma once

#include <gtest/gtest.h>

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace gavel::tests {

inline constexpr int input_valid = 42;
inline constexpr int input_invalid = 43;

struct Outcome {
    int status = 0;
    std::string output;
    std::string errors;
};

struct Package {
    std::string id;

    [[nodiscard]] std::filesystem::path folder() const;
    // `command` is a program's name, followed by its arguments.
    [[nodiscard]] Outcome run(std::string_view command, std::string_view input = {}) const;
    // Fails the test unless the program ends cleanly.
    [[nodiscard]] std::string output_of(std::string_view command, std::string_view input = {}) const;
    [[nodiscard]] std::string generate(std::uint64_t seed, std::string_view mode) const;
    [[nodiscard]] std::vector<int> answers(std::string_view input) const;
    [[nodiscard]] testing::AssertionResult accepts(std::string_view input) const;
};

// The pieces of `text`, each of which is followed by `terminator`.
[[nodiscard]] std::vector<std::string> split(std::string_view text, std::string_view terminator);

// Runs a test once for each bundled package.
class EachPackage : public testing::TestWithParam<std::string> {
protected:
    const Package package{GetParam()};
};

}  // namespace gavel::tests
