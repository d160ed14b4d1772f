// The programming languages that gavel can judge, as languages.toml describes them.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "support/byte_size.hpp"

namespace gavel::config {

// A command line, or a part of one, that may hold placeholders such as {sources}.
using Words = std::vector<std::string>;

// Ready-made headers for compilers that take them.
struct Precompilation {
    Words command;                               // Empty: the language has none.
    Words flags;                                 // What {precompiled} stands for when there is one to use.
    std::vector<std::string> headers;            // Sets of names, the best first. Built once the language is in use.
    std::set<std::string> any_order;             // Headers that mean the same whichever comes first.
    std::string epilogue;                        // Compiled after the includes. It must declare nothing.
    std::map<std::string, std::string> files;    // Laid beside the header, by name.
    std::vector<std::string> conflict_messages;  // Errors that the header may have caused.
};

// Files that all programs of a language share, made once for each toolchain.
struct Preparation {
    Words command;  // Empty: the language has none.
    std::vector<std::string> products;
    std::map<std::string, std::string> files;  // For the command, by name.
};

struct Language {
    std::string id;
    std::string name;                     // For people, such as "C++17".
    std::vector<std::string> extensions;  // With the dot; the first is used for downloads.
    std::string editor_mode;              // CodeMirror's MIME type.
    std::string package;                  // The Debian package that provides it.
    bool installed = false;
    std::string icpc_code;  // Its name in problem packages, which all standards and implementations share.

    std::vector<std::string> toolchain;  // Files that must exist. A change to one of them voids what was compiled.
    std::vector<std::string> visible;    // Patterns of host paths that it needs beside the system's programs.
    std::vector<std::string> tries;      // Languages to try in turn, in place of this one's own commands.

    std::string standard;
    Words compile;
    std::map<std::string, Words> flags;        // What {flags} stands for, by profile, such as "judge" or "sanitize".
    Words fallback_flags;                      // Added when an earlier try has already supplied the error messages.
    std::vector<std::string> limit_messages;   // By which the compiler says that it hit a limit.
    std::map<std::string, std::string> files;  // Laid beside the sources, by name.
    Precompilation precompile;
    Preparation prepare;

    std::string product = "program";  // The file that compiling leaves.
    Words by_products;                // Other files that it may leave and a run may need, such as a table of lines.
    Words run;
    Words run_batch;  // Runs the program on many inputs with one start of its runtime. May be empty.
    std::vector<std::string> environment;
    double time_factor = 1;
    ByteSize extra_memory;           // For the runtime itself, on top of the problem's limit.
    std::string exception_message;   // By which the runtime reports an uncaught exception.
    std::string heap_limit_message;  // By which it reports that a heap of {memory_mib} is full.

    std::string probe;        // A program that prints the sum of the two numbers on its input.
    bool slow_probe = false;  // It takes seconds to compile, so it is tried only on request.
};

// In the order to offer them. `file` adds to the built-in languages, or replaces those with the same id.
// Throws std::runtime_error, naming the line, for a mistake in it.
[[nodiscard]] std::vector<Language> load_languages(const std::optional<std::filesystem::path>& file);

// Both are null when there is no such language, and may give one that is not installed.
[[nodiscard]] const Language* find_language(const std::vector<Language>& languages, std::string_view id);
[[nodiscard]] const Language* language_of_file(const std::vector<Language>& languages,
                                               const std::filesystem::path& file);

// For naming a source's file: ".cpp", or ".txt" for a language that is no longer known.
[[nodiscard]] std::string extension_of(const std::vector<Language>& languages, std::string_view id);

}  // namespace gavel::config
