// A test that is a piece of code. It runs together with a submission, and what they print is compared.
#pragma once

#include <string>
#include <string_view>

#include "support/strings.hpp"

namespace gavel::problems {

struct CodeTest {
    std::string code;
    std::string input;  // On standard input.
};

// In a test's file, it stands between the code and any input.
inline constexpr std::string_view input_heading = "\n--- input ---\n";

[[nodiscard]] inline std::string written(const CodeTest& test) {
    const std::string_view code{test.code.data(), test.code.find_last_not_of(" \t\r\n") + 1};
    return std::string{code} + (test.input.empty() ? "\n" : std::string{input_heading} + test.input);
}

[[nodiscard]] inline CodeTest read_code_test(std::string_view file) {
    const std::string_view code = take_until(file, input_heading);
    return {std::string{code}, std::string{file}};
}

}  // namespace gavel::problems
