// What hints, step counting, hardening and similarity know of a language's source.
#pragma once

#include <string_view>

#include "judge/model/tokens.hpp"

namespace gavel {

// The defaults are those of a language of which nothing is known.
struct LanguageProfile {
    enum class Steps { uncounted, c_statements, python_lines };

    Syntax syntax = Syntax::plain;
    Steps steps = Steps::uncounted;
    bool has_mutants = false;
    bool is_c_or_cpp = false;               // It takes their preprocessor lines and their library.
    std::string_view print_statement;       // A regular expression for one.
    std::string_view empty_statement;       // What can stand in its place.
    std::string_view stack_signal = "INT";  // It makes the runtime print the stack.
    bool dumps_threads = false;             // That stack comes as the JVM's thread dump, and not as a crash report.
};

[[nodiscard]] const LanguageProfile& profile_of(std::string_view icpc_code);

}  // namespace gavel
