#include "support/files.hpp"

#include <fcntl.h>

#include <cstdlib>
#include <memory>
#include <system_error>

#include "support/fd.hpp"

namespace gavel {
namespace {

constexpr std::size_t chunk_bytes = 256 * 1024;

[[noreturn]] void throw_file_error(const char* action, const std::filesystem::path& path) {
    const int error = errno;
    throw std::system_error{error, std::generic_category(), std::string{"cannot "} + action + " " + path.string()};
}

}  // namespace

void read_chunks(const std::filesystem::path& path, const ChunkSink& sink) {
    const Fd file{::open(path.c_str(), O_RDONLY | O_CLOEXEC)};
    if (!file) {
        throw_file_error("open", path);
    }
    read_chunks(file.get(), path, sink);
}

void read_chunks(int descriptor, const std::filesystem::path& name, const ChunkSink& sink) {
    const auto buffer = std::make_unique_for_overwrite<char[]>(chunk_bytes);
    while (const ssize_t count = TEMP_FAILURE_RETRY(::read(descriptor, buffer.get(), chunk_bytes))) {
        if (count < 0) {
            throw_file_error("read", name);
        }
        sink({buffer.get(), static_cast<std::size_t>(count)});
    }
}

std::string read_file(const std::filesystem::path& path) {
    std::string bytes;
    read_chunks(path, [&](std::string_view chunk) { bytes += chunk; });
    return bytes;
}

void write_chunks(const std::filesystem::path& path, const std::function<void(const ChunkSink&)>& produce) {
    const Fd file{::open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0644)};
    if (!file) {
        throw_file_error("create", path);
    }
    produce([&](std::string_view chunk) {
        while (!chunk.empty()) {
            const ssize_t count = TEMP_FAILURE_RETRY(::write(file.get(), chunk.data(), chunk.size()));
            if (count < 0) {
                throw_file_error("write", path);
            }
            chunk.remove_prefix(static_cast<std::size_t>(count));
        }
    });
}

void write_file(const std::filesystem::path& path, std::string_view bytes) {
    write_chunks(path, [&](const ChunkSink& sink) { sink(bytes); });
}

void create_private_directory(const std::filesystem::path& path) {
    std::filesystem::create_directories(path);
    std::filesystem::permissions(path, std::filesystem::perms::owner_all);
}

TemporaryDirectory::TemporaryDirectory(const std::filesystem::path& parent) {
    std::string name = parent / "gavel-XXXXXX";
    if (::mkdtemp(name.data()) == nullptr) {
        throw_file_error("create a folder in", parent);
    }
    path_ = name;
}

TemporaryDirectory::~TemporaryDirectory() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

}  // namespace gavel
