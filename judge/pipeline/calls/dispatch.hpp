// Writes the part of the driver for C and C++ that names the program's functions. config/programs/calls/ has the rest.
#pragma once

#include <string>
#include <string_view>

#include "problems/calls/interface.hpp"

namespace gavel::pipeline {

// Whether the driver can give it its arguments and show its result.
[[nodiscard]] bool can_be_driven(const problems::calls::Signature& signature,
                                 const problems::calls::Interface& interface);

// What to append to a program. `source` is all of it that the driver will see. It calls only what the program has, so
// a helper of the solution's is never missed.
[[nodiscard]] std::string c_driver_for(const problems::calls::Interface& interface, std::string_view source);

// What compilers and sanitizers call that text.
inline constexpr std::string_view c_driver_name = "gavel-driver";

}  // namespace gavel::pipeline
