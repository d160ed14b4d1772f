// Reads what a sanitizer, a library's assertion or a runtime's traceback says about a crash.
#pragma once

#include <optional>
#include <string_view>

#include "config/languages.hpp"
#include "judge/explain/text/diagnosis.hpp"
#include "judge/model/sent_files.hpp"

namespace gavel::explain {

// How a linker's error starts.
inline constexpr std::string_view undefined_symbol = "undefined symbol: ";

// The last name under which a submission's main file is compiled.
[[nodiscard]] inline std::string file_name_for(const Source& source, const config::Language& language) {
    return source.name.empty() ? "main" + language.extensions.front() : base_name(source.name);
}

// `errors` is the program's standard error, so it may say anything. `file` is the source's name, without a folder.
[[nodiscard]] std::optional<Diagnosis> read_report(std::string_view errors, std::string_view file,
                                                   std::string_view source);
// The same for whichever of a submission's files the report points to.
[[nodiscard]] std::optional<Diagnosis> read_report(std::string_view errors, const Source& source,
                                                   const config::Language& language);

// The first error in a compiler's messages.
[[nodiscard]] Diagnosis read_compile_log(std::string_view log, std::string_view file, std::string_view source);

}  // namespace gavel::explain
