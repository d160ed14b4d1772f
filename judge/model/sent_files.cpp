#include "judge/model/sent_files.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "support/archive.hpp"
#include "support/size_text.hpp"
#include "support/strings.hpp"
#include "support/text.hpp"

namespace gavel {
namespace {

using namespace std::string_view_literals;

constexpr std::size_t longest_sent_path = 4096;  // Before the wrapping folders go.

bool is_zip(const SentFile& file) {
    return extension_of(file.name) == ".zip" || (file.name.empty() && file.bytes.starts_with("PK\x03\x04"));
}

// Of Linux and macOS, where it has no extension to tell it by.
bool is_executable(std::string_view start) {
    return std::ranges::any_of(std::array{"\177ELF"sv, "\xcf\xfa\xed\xfe"sv, "\xca\xfe\xba\xbe"sv},
                               [&](std::string_view magic) { return start.starts_with(magic); });
}

Refused unusable_name(std::string_view name) {
    return bad_input(
        "The file name {0} cannot be used. A name has at most {1} bytes, and neither `..` nor control characters.",
        one_line(valid_utf8(cut_to(name, longest_file_name))), longest_file_name);
}

// With single slashes. Empty for clutter.
std::string clean_path(std::string_view name) {
    if (name.size() > longest_sent_path) {
        throw unusable_name(name);
    }
    const std::string slashed = replaced(name, "\\", "/");
    std::string path;
    for (std::string_view rest = slashed; !rest.empty();) {
        const std::string_view part = take_until(rest, "/");
        if (part == "..") {
            throw unusable_name(name);
        }
        if (part.empty() || part == ".") {
            continue;
        }
        if (is_clutter(part)) {
            return "";
        }
        path.append(path.empty() ? "" : "/").append(part);
    }
    return path;
}

class FileCollector {
public:
    explicit FileCollector(ByteSize limit) : limit_{limit} {}

    void add(const SentFile& file) {
        if (is_zip(file)) {
            add_zip(file);
        } else if (file.name.empty()) {
            throw bad_input("Each of several files needs a name.");
        } else if (const std::string path = clean_path(file.name); !path.empty() && !is_executable(file.bytes)) {
            append(create(path), file.bytes);
        }
    }

    [[nodiscard]] SourceFiles files() && { return std::move(files_); }

private:
    void add_zip(const SentFile& zip) {
        auto archive = ArchiveReader::of_zip(zip.bytes, zip.name.empty() ? "files.zip" : base_name(zip.name));
        while (const auto member = archive.next()) {
            if (++members_ > most_zip_members) {
                throw bad_input("A zip may list at most {0} files. Leave out what is not yours.", most_zip_members);
            }
            // Some tools of Windows mark a folder only by its last backslash.
            const bool is_file = member->kind == ArchiveMember::Kind::file && !member->name.ends_with('\\');
            const std::string path = is_file ? clean_path(member->name) : "";
            if (path.empty()) {
                continue;
            }
            if (member->encrypted) {
                throw bad_input("The zip has a password. Send it without one.");
            }
            if (const std::string_view start = archive.read_piece(); !is_executable(start)) {
                std::string& bytes = create(path);
                append(bytes, start);
                archive.read([&](std::string_view piece) { append(bytes, piece); });
            }
        }
    }

    std::string& create(const std::string& path) {
        const auto [file, fresh] = files_.try_emplace(path);
        if (!fresh) {
            throw bad_input("Two files are named {0}.", one_line(valid_utf8(path)));
        }
        if (files_.size() > most_sent_files) {
            throw Refused{refuse(Refusal::Kind::too_large, "There are more than {0} files.", most_sent_files)};
        }
        return file->second;
    }

    void append(std::string& bytes, std::string_view piece) {
        size_ += piece.size();
        if (size_ > limit_.bytes) {
            throw Refused{
                refuse(Refusal::Kind::too_large, "Unzipped, the files are larger than {0}.", size_text(limit_))};
        }
        bytes += piece;
    }

    ByteSize limit_;
    SourceFiles files_;
    std::uint64_t size_ = 0;
    std::size_t members_ = 0;
};

// Python imports through a package's name, so its folder is part of the program.
bool is_python_package(const SourceFiles& files, const std::string& folder) {
    const std::string name = base_name(folder);
    return files.contains(folder + "/__init__.py") || std::ranges::any_of(files, [&](const auto& file) {
               return file.first.ends_with(".py") && !files.contains(folder + "/" + name + ".py") &&
                      std::ranges::any_of(
                          std::array{"from " + name + ".", "from " + name + " import", "import " + name + "."},
                          [&](const auto& use) { return file.second.find(use) != std::string::npos; });
           });
}

// The length of the start that all paths share, up to and with a slash.
std::size_t wrapping_length(const SourceFiles& files) {
    const std::string& first = files.begin()->first;
    const auto shared = std::ranges::mismatch(first, files.rbegin()->first).in1 - first.begin();
    const std::size_t slash = std::string_view{first}.substr(0, shared).rfind('/');
    if (slash == std::string::npos) {
        return 0;
    }
    return is_python_package(files, first.substr(0, slash)) ? first.rfind('/', slash - 1) + 1 : slash + 1;
}

SourceFiles without_wrapping(SourceFiles files) {
    const std::size_t wrapping = wrapping_length(files);
    SourceFiles unwrapped;
    for (auto& [path, bytes] : files) {
        // A zip from Windows has its names in the system's encoding, which it does not tell.
        const std::string name = valid_utf8(path.substr(wrapping));
        if (name.size() > longest_file_name || !is_printable(name) || one_line(name) != name) {
            throw unusable_name(name);
        }
        if (!unwrapped.emplace(name, std::move(bytes)).second) {
            throw bad_input("Two files are named {0}.", name);
        }
    }
    for (const auto& [name, bytes] : unwrapped) {
        const auto below = unwrapped.lower_bound(name + "/");
        if (below != unwrapped.end() && below->first.starts_with(name + "/")) {
            throw bad_input("Two files are named {0}.", name);
        }
    }
    return unwrapped;
}

}  // namespace

bool is_clutter(std::string_view name) {
    static const std::set<std::string> names{"__macosx",      "__pycache__",   "cmakefiles", "node_modules",
                                             "venv",          "obj",           "thumbs.db",  "desktop.ini",
                                             "site-packages", "cmakecache.txt"};
    static const std::set<std::string> extensions{".o",    ".obj", ".a",   ".lib",   ".so",  ".dll", ".dylib",
                                                  ".exe",  ".gch", ".pch", ".class", ".jar", ".pyc", ".pdb",
                                                  ".dsym", ".ilk", ".idb", ".tlog",  ".iml", ".swp"};
    const std::string lower = lower_case(name);
    return lower.starts_with('.') || lower.ends_with('~') || lower.starts_with("cmake-build-") ||
           names.contains(lower) || extensions.contains(extension_of(lower));
}

SourceFiles unpack(const std::vector<SentFile>& sent, ByteSize limit) {
    if (sent.size() == 1 && !is_zip(sent.front())) {
        return {{base_name(valid_utf8(replaced(sent.front().name, "\\", "/"))), sent.front().bytes}};
    }
    FileCollector collector{limit};
    for (const SentFile& file : sent) {
        collector.add(file);
    }
    SourceFiles files = std::move(collector).files();
    if (files.empty()) {
        throw bad_input("There is no file to judge. Hidden files and compiled programs do not count.");
    }
    return without_wrapping(std::move(files));
}

ByteSize total_size(const SourceFiles& files) {
    ByteSize size;
    for (const auto& [name, bytes] : files) {
        size.bytes += bytes.size();
    }
    return size;
}

std::string base_name(std::string_view path) {
    return std::string{path.substr(path.rfind('/') + 1)};
}

}  // namespace gavel
