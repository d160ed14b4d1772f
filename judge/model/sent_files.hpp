// Turns what was uploaded, zips included, into the files that were meant.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "judge/model/source.hpp"
#include "support/byte_size.hpp"

namespace gavel {

inline constexpr std::size_t most_sent_files = 1000;
inline constexpr std::size_t most_zip_members = 20'000;  // With all that is left out, such as a repository's history.
inline constexpr std::size_t longest_file_name = 200;    // In bytes, with its folders.

struct SentFile {
    std::string name;  // As the client gave it. Empty for pasted text.
    std::string bytes;
};

// Whether a file or folder of this name is the work of a system, an editor or a build.
[[nodiscard]] bool is_clutter(std::string_view name);

// Without clutter, executables and the folders that wrap all of them. One file that is no zip is always kept, under
// its last name. Throws Refused when nothing remains, for a name that cannot be used, and past a limit.
[[nodiscard]] SourceFiles unpack(const std::vector<SentFile>& sent, ByteSize limit);

[[nodiscard]] ByteSize total_size(const SourceFiles& files);
// The part after the last slash.
[[nodiscard]] std::string base_name(std::string_view path);

}  // namespace gavel
