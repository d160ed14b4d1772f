// Numbers as programs and checkers print them.
#pragma once

#include <cmath>
#include <cstdlib>
#include <optional>
#include <string>

namespace gavel::pipeline {

// Empty unless all of the text is a finite decimal number: not hexadecimal, "inf" or "nan".
[[nodiscard]] inline std::optional<long double> decimal_number(const std::string& text) {
    if (text.empty() || text.find_first_not_of("0123456789+-.eE") != std::string::npos) {
        return std::nullopt;
    }
    char* end = nullptr;
    const long double value = std::strtold(text.c_str(), &end);
    return *end == '\0' && std::isfinite(value) ? std::optional{value} : std::nullopt;
}

}  // namespace gavel::pipeline
