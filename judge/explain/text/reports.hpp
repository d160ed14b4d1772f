// Reads what a sanitizer, a library's assertion or a runtime's traceback says about a crash.
#pragma once

#include <optional>
#include <string_view>

#include "config/languages.hpp"
#include "judge/explain/text/diagnosis.hpp"

namespace gavel::explain {

// How a linker's error starts.
inline constexpr std::string_view undefined_symbol = "undefined symbol: ";

// The name under which a submission is compiled.
[[nodiscard]] inline std::string file_name_for(const config::Language& language) {
    return "main" + language.extensions.front();
}

// `errors` is the program's standard error, so it may say anything. `file` is the source's name, without a folder.
[[nodiscard]] std::optional<Diagnosis> read_report(std::string_view errors, std::string_view file,
                                                   std::string_view source);

// The first error in a compiler's messages.
[[nodiscard]] Diagnosis read_compile_log(std::string_view log, std::string_view file, std::string_view source);

}  // namespace gavel::explain
