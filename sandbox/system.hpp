// System calls that throw, and the small text files of /proc and cgroups.
#pragma once

#include <fcntl.h>

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "support/fd.hpp"

namespace gavel::sandbox {

// Throws Failure: "cannot <action> <subject>: <errno in words>".
[[noreturn]] void fail(std::string_view action, std::string_view subject = {});

template <typename Result>
Result must(Result result, std::string_view action, std::string_view subject = {}) {
    if (result < 0) {
        fail(action, subject);
    }
    return result;
}

[[nodiscard]] Fd open_path(const std::filesystem::path& path, int flags, int directory = AT_FDCWD);

struct Pipe {
    Fd reader;
    Fd writer;
};
[[nodiscard]] Pipe make_pipe();

// From the start of the file. Empty when it cannot be read: a process may end at any moment.
[[nodiscard]] std::string read_text(const Fd& file);
[[nodiscard]] std::string read_text(const std::filesystem::path& path);

// Writes to a file that exists. On failure errno tells why.
[[nodiscard]] bool try_write(const std::filesystem::path& path, std::string_view text);
void write_text(const std::filesystem::path& path, std::string_view text);

// The paths that exist, for patterns as the shell writes them: with * ? [] and {a,b}.
[[nodiscard]] std::vector<std::filesystem::path> paths_matching(const std::vector<std::string>& patterns);

[[nodiscard]] std::vector<std::string_view> split(std::string_view text, char separator);

// The number at the start of the text, after any blanks, or 0.
[[nodiscard]] std::uint64_t leading_number(std::string_view text);

// The number on the line that starts with the key and a blank, or 0.
[[nodiscard]] std::uint64_t keyed_number(std::string_view text, std::string_view key);

}  // namespace gavel::sandbox
