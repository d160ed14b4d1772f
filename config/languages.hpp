// The programming languages that gavel can judge, as languages.toml describes them.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace gavel::config {

struct Language {
    std::string id;
    std::string name;                     // For people, such as "C++17".
    std::vector<std::string> extensions;  // With the dot; the first is used for downloads.
    std::string editor_mode;              // CodeMirror's MIME type.
    std::string package;                  // The Debian package that provides it.
    bool installed = false;
};

// In the order to offer them. `file` adds to the built-in languages, or replaces those with the same id.
// Throws std::runtime_error, naming the line, for a mistake in it.
[[nodiscard]] std::vector<Language> load_languages(const std::optional<std::filesystem::path>& file);

// Both are null when there is no such language, and do not care whether it is installed.
[[nodiscard]] const Language* find_language(const std::vector<Language>& languages, std::string_view id);
[[nodiscard]] const Language* language_of_file(const std::vector<Language>& languages,
                                               const std::filesystem::path& file);

}  // namespace gavel::config
