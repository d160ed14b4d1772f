// Undoes what editors do to test files, which would fail every program without a word.
#pragma once

#include <filesystem>
#include <string_view>

#include "problems/draft.hpp"

namespace gavel::problems {

// Points the draft's tests at copies in UTF-8, without byte-order marks and with Unix line ends, and says so in its
// notes. A file with a NUL byte is no text, and stays as it is. Throws Refused for text in another encoding than the
// draft's.
void clean_tests(Draft& draft);

// Only the encoding, for one file. Returns it, or a copy.
[[nodiscard]] std::filesystem::path in_utf8(Workspace& workspace, const std::filesystem::path& file,
                                            std::string_view label);

// Whether it is text, but not in UTF-8.
[[nodiscard]] bool is_foreign_text(const std::filesystem::path& file);

}  // namespace gavel::problems
