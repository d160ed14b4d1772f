// What part each file plays in a program of several.
#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "config/languages.hpp"
#include "judge/model/source.hpp"

namespace gavel {

[[nodiscard]] bool is_header_name(std::string_view name);
[[nodiscard]] bool is_in_language(std::string_view name, const config::Language& language);

// Whether it defines `main`, or in Python does more than define things. What `#if` may leave out does not count.
[[nodiscard]] bool starts_program(std::string_view bytes, const config::Language& language);
// Such as JUnit, which the judge does not have.
[[nodiscard]] bool uses_test_framework(std::string_view bytes);
// The last names of what `#include "..."` lines name.
[[nodiscard]] std::vector<std::string> quoted_includes(std::string_view bytes);
// The stems by which it may refer to other files: what it includes or imports, and elsewhere any word, as for a class.
[[nodiscard]] std::set<std::string> stems_used_by(std::string_view bytes, const config::Language& language);

// Among the files in any of the languages; empty when there is none. A file whose name is `problem` has an edge.
// Throws Refused when two could equally well be the program.
[[nodiscard]] std::string find_main_file(const SourceFiles& files, const std::vector<config::Language>& languages,
                                         std::string_view problem);

}  // namespace gavel
