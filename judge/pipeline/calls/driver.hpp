// Makes a whole program of functions and classes: one that reads a test's calls, makes them and reports.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "judge/pipeline/compile/compiler.hpp"
#include "problems/calls/interface.hpp"

namespace gavel::pipeline {

// Throws Refused for a language that has no driver.
[[nodiscard]] problems::calls::Interface interface_of(const Sources& solution, const config::Language& language);

// Nothing of any test goes into it, so none can show in a compiler's message.
[[nodiscard]] Build compile_with_driver(Compiler& compiler, const problems::calls::Interface& interface,
                                        Sources sources, const config::Language& language, const BuildOptions& options);

// The lines in the one spelling that drivers read. Throws Refused for those that the language cannot make.
[[nodiscard]] std::string driver_input(const problems::calls::Interface& interface, std::string_view typed);

// Why the solution's report on an input cannot be a test's answer, if so.
[[nodiscard]] std::optional<Message> fault_in_answer(const problems::calls::Interface& interface,
                                                     std::string_view input, std::string_view report);

}  // namespace gavel::pipeline
