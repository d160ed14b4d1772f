#include "problems/workspace.hpp"

#include <cerrno>
#include <cstring>
#include <memory>
#include <string>
#include <system_error>

#include "problems/limits.hpp"
#include "problems/names.hpp"
#include "problems/testlib.hpp"

namespace gavel::problems {

Workspace::Workspace(std::filesystem::path source, std::filesystem::path staging, ReadingOptions options)
    : source_{std::move(source)},
      staging_{std::move(staging)},
      options_{std::move(options)},
      test_encoding_{options_.encoding} {
    if (test_encoding_ == as_bytes) {
        options_.encoding.clear();
    }
    std::ignore = to_utf8("", options_.encoding);
}

std::optional<std::string> Workspace::decoded(std::string_view bytes) const {
    return is_utf8(bytes) ? std::string{without_byte_order_mark(bytes)} : to_utf8(bytes, options_.encoding);
}

const std::optional<std::filesystem::path>& Workspace::testlib() {
    if (!std::exchange(testlib_sought_, true)) {
        for (const auto& folder : {staging_, source_}) {
            if (auto found = find_stock_testlib(folder)) {
                options_.testlib = std::move(found);
            }
        }
    }
    return options_.testlib;
}

std::filesystem::path Workspace::new_path() {
    return staging_ / std::to_string(++paths_);
}

std::filesystem::path Workspace::stage(std::string_view bytes) {
    StagedFile file{*this};
    file.write(bytes);
    return file.close();
}

void Workspace::count_visit() {
    // Readers pass a file several times, and links to folders can multiply that without end.
    constexpr std::size_t visits_per_entry = 10;
    if (++visits_ > limits::entries * visits_per_entry) {
        throw bad_input("there are more than {0} files and folders, counting those behind links", limits::entries);
    }
}

void Workspace::count_staged_file() {
    // Every unpacked file may be rewritten once.
    if (++staged_files_ > 2 * limits::entries) {
        throw bad_input("there are more than {0} files", limits::entries);
    }
}

void Workspace::count_staged_bytes(std::size_t count) {
    staged_.bytes += count;
    if (staged_ > limits::source_size) {
        throw bad_input("the files unpack to more than {0} MB", limits::source_size.in_mib());
    }
}

StagedFile::StagedFile(Workspace& workspace, std::filesystem::path path)
    : workspace_{&workspace}, path_{std::move(path)} {
    workspace.count_staged_file();
    stream_.open(path_, std::ios::binary);
    check();
}

void StagedFile::write(std::string_view bytes) {
    workspace_->count_staged_bytes(bytes.size());
    stream_ << bytes;
    check();
}

std::filesystem::path StagedFile::close() {
    stream_.close();
    check();
    return path_;
}

void StagedFile::check() const {
    if (!stream_) {
        const int error = errno;
        throw std::system_error{error, std::generic_category(), "cannot write " + path_.string()};
    }
}

void scan_file(const std::filesystem::path& path, const std::function<bool(std::string_view)>& take) {
    constexpr std::streamsize piece_size = 64 * 1024;
    const auto piece = std::make_unique_for_overwrite<char[]>(piece_size);
    std::ifstream stream{path, std::ios::binary};
    while (stream.read(piece.get(), piece_size).gcount() > 0) {
        if (!take({piece.get(), static_cast<std::size_t>(stream.gcount())})) {
            return;
        }
    }
    if (!stream.eof()) {
        const int error = errno;
        throw bad_input("cannot read {0}: {1}", path.string(), std::strerror(error));
    }
}

std::string first_bytes(const std::filesystem::path& path) {
    std::string start;
    scan_file(path, [&](std::string_view piece) {
        start = piece;
        return false;
    });
    return start;
}

}  // namespace gavel::problems
