// The executables that are compiled into the binary.
#pragma once

#include <map>
#include <string_view>

namespace gavel::sandbox {

// The bytes of "helper", which is built from helper/.
[[nodiscard]] const std::map<std::string_view, std::string_view>& embedded_programs();

}  // namespace gavel::sandbox
