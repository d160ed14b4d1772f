// The wording of crashes and compile errors in Rust, Go, C#, JavaScript and Pascal.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "judge/model/explanation.hpp"

namespace gavel::explain {

struct Crash {
    std::string_view message;
    std::optional<Cause> cause;  // Empty when only the message tells it.
    std::vector<int> frames;     // Lines of the source, the innermost first.
};

struct CompileError {
    std::string_view message;
    int line = 0;
};

// `file` is the source's name, whose extension picks the language. Both are empty for any other language.
[[nodiscard]] std::optional<Crash> crash_in(std::string_view errors, std::string_view file);
[[nodiscard]] std::optional<CompileError> first_error_in(std::string_view log, std::string_view file);

}  // namespace gavel::explain
