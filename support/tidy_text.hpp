// Undoes what editors add to a text file.
#pragma once

#include <filesystem>

#include "support/files.hpp"

namespace gavel {

// Streams the file without a byte order mark, trailing spaces or blank lines, and with every line ended by one LF.
void tidy_text(const std::filesystem::path& file, const ChunkSink& sink);

[[nodiscard]] bool is_utf16(const std::filesystem::path& file);

}  // namespace gavel
