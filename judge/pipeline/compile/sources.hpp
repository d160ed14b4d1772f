// A program's source files, and the language that builds them.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "config/languages.hpp"
#include "judge/model/task.hpp"

namespace gavel::pipeline {

struct Sources {
    std::string language;                      // Empty: told by the files' names.
    std::map<std::string, std::string> files;  // Bytes by relative path.
    std::string entry_point;                   // The main file or class. Empty: `__main__`, `main` or the first.
    bool in_working_directory = false;         // The program finds its files there when it runs.
    problems::BuildRules rules;
    config::Words link_flags;    // For C and C++.
    bool has_own_names = false;  // A submission of several files, whose names a student chose.
    std::vector<std::string> uncompiled;
};

// A submission. If it has one file, that is `main` with its language's extension. Otherwise the entry point is its
// main file.
[[nodiscard]] Sources sources_of(const Source& source, const std::vector<config::Language>& languages);

// The language that the program names, or else the one of its `build` or `run` script, or else of its extensions.
// Null when there is none; it may not be installed.
[[nodiscard]] const config::Language* language_of(const Sources& sources,
                                                  const std::vector<config::Language>& languages);
[[nodiscard]] const config::Language* language_of(const problems::Program& program,
                                                  const std::vector<config::Language>& languages);

// The name that a submission's file must have for a grader to import it. Empty where any will do.
[[nodiscard]] std::string name_for_grader(const config::Language& language, const problems::GraderNames& names);

// Lays a problem's files over a solution's. One of them that is named as the main file is a driver, and takes over.
void include_files(Sources& sources, const config::Language& language, std::map<std::string, std::string> included,
                   const problems::GraderNames& names = {});

// Adds what makes a program in C or C++ print without a buffer, if its rules ask for that.
void add_unbuffering(Sources& sources, const config::Language& language);

// The text of the only file, but for what add_unbuffering() adds and data that no #include <...> can mean.
[[nodiscard]] std::optional<std::string_view> lone_source(const Sources& sources);

// The compiler's flags for the macros of the program's rules.
[[nodiscard]] config::Words macro_flags(const Sources& sources, const config::Language& language);

// Those that find a submission's headers in any of its folders, but never in place of the system's.
[[nodiscard]] config::Words header_flags(const Sources& sources, const config::Language& language);

// The names of the files to give to the compiler, the entry point first. Headers and data are left out.
[[nodiscard]] std::vector<std::string> compiled_files(const Sources& sources, const config::Language& language);

}  // namespace gavel::pipeline
