// What hints, recording, hardening and similarity know of a language's source.
#pragma once

#include <string_view>

#include "judge/model/tokens.hpp"

namespace gavel {

// The defaults are those of a language of which nothing is known.
struct LanguageProfile {
    enum class Recorder { none, gcc, python };

    Syntax syntax = Syntax::plain;
    Recorder recorder = Recorder::none;
    bool has_mutants = false;
    bool is_c_or_cpp = false;          // It takes their preprocessor lines and their library.
    bool imports_files = false;        // One source reaches another by the name of its file.
    std::string_view telltale;         // A source without it is not worth trying in this language.
    std::string_view print_statement;  // A regular expression for one.
    std::string_view empty_statement;  // What can stand in its place.
    std::string_view print_function;   // Where runs cannot be recorded: one that prints just its text.
    std::string_view common_names;     // Of its library and its keywords, which beginners misspell.
    bool dumps_threads = false;        // Its runtime prints the stack on SIGQUIT, as the JVM does.
};

[[nodiscard]] const LanguageProfile& profile_of(std::string_view icpc_code);

}  // namespace gavel
