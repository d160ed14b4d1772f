#include "sandbox/system.hpp"

#include <fmt/core.h>
#include <glob.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <charconv>
#include <system_error>

#include "sandbox/slot.hpp"

namespace gavel::sandbox {

void fail(std::string_view action, std::string_view subject) {
    const std::string cause = std::generic_category().message(errno);
    throw Failure{fmt::format("cannot {}{}{}: {}", action, subject.empty() ? "" : " ", subject, cause)};
}

Fd open_path(const std::filesystem::path& path, int flags, int directory) {
    return Fd{must(::openat(directory, path.c_str(), flags | O_CLOEXEC, 0644), "open", path.native())};
}

Pipe make_pipe() {
    std::array<int, 2> ends{};
    must(::pipe2(ends.data(), O_CLOEXEC), "create a pipe");
    return {Fd{ends[0]}, Fd{ends[1]}};
}

std::string read_text(const Fd& file) {
    std::string text;
    std::array<char, 4096> buffer;
    for (;;) {
        const ssize_t count = ::pread(file.get(), buffer.data(), buffer.size(), static_cast<off_t>(text.size()));
        if (count <= 0) {
            return text;
        }
        text.append(buffer.data(), count);
    }
}

std::string read_text(const std::filesystem::path& path) {
    return read_text(Fd{::open(path.c_str(), O_RDONLY | O_CLOEXEC)});
}

bool try_write(const std::filesystem::path& path, std::string_view text) {
    const Fd file{::open(path.c_str(), O_WRONLY | O_CLOEXEC)};
    return file && ::write(file.get(), text.data(), text.size()) == std::ssize(text);
}

void write_text(const std::filesystem::path& path, std::string_view text) {
    if (!try_write(path, text)) {
        fail("write", path.native());
    }
}

std::vector<std::filesystem::path> paths_matching(const std::vector<std::string>& patterns) {
    std::vector<std::filesystem::path> paths;
    for (const std::string& pattern : patterns) {
        glob_t found{};
        if (::glob(pattern.c_str(), GLOB_BRACE, nullptr, &found) == 0) {
            paths.insert(paths.end(), found.gl_pathv, found.gl_pathv + found.gl_pathc);
        }
        ::globfree(&found);
    }
    return paths;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> parts;
    while (!text.empty()) {
        parts.push_back(text.substr(0, text.find(separator)));
        text.remove_prefix(std::min(text.size(), parts.back().size() + 1));
    }
    return parts;
}

std::uint64_t leading_number(std::string_view text) {
    text.remove_prefix(std::min(text.size(), text.find_first_not_of(" \t")));
    std::uint64_t number = 0;
    std::from_chars(text.data(), text.data() + text.size(), number);
    return number;
}

std::uint64_t keyed_number(std::string_view text, std::string_view key) {
    for (std::size_t at = text.find(key); at != std::string_view::npos; at = text.find(key, at + 1)) {
        const std::string_view rest = text.substr(at + key.size());
        if ((at == 0 || text[at - 1] == '\n') && (rest.starts_with(' ') || rest.starts_with('\t'))) {
            return leading_number(rest);
        }
    }
    return 0;
}

}  // namespace gavel::sandbox
