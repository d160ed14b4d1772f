// Which of a program's files a compiler's messages or a crash report point to.
#pragma once

#include <string>
#include <string_view>

#include "judge/model/source.hpp"

namespace gavel::explain {

// Both give the main file where the text names none of them.
[[nodiscard]] std::string file_of_first_error(std::string_view log, const Source& source);
[[nodiscard]] std::string file_of_innermost_frame(std::string_view errors, const Source& source);

}  // namespace gavel::explain
