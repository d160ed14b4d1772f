// Whole-file reading and writing, and temporary folders. Failures throw std::system_error with the path.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

namespace gavel {

using ChunkSink = std::function<void(std::string_view)>;

// Passes the file to `sink` in pieces of bounded size.
void read_chunks(const std::filesystem::path& path, const ChunkSink& sink);
// The same for an open descriptor; `name` is for errors.
void read_chunks(int descriptor, const std::filesystem::path& name, const ChunkSink& sink);
[[nodiscard]] std::string read_file(const std::filesystem::path& path);

// Creates or replaces the file with whatever `produce` passes to its sink.
void write_chunks(const std::filesystem::path& path, const std::function<void(const ChunkSink&)>& produce);
void write_file(const std::filesystem::path& path, std::string_view bytes);

// Creates the folder and its parents, and makes the folder private to its owner.
void create_private_directory(const std::filesystem::path& path);

// A private folder that is removed with its contents.
class TemporaryDirectory {
public:
    explicit TemporaryDirectory(const std::filesystem::path& parent = std::filesystem::temp_directory_path());
    ~TemporaryDirectory();
    TemporaryDirectory(const TemporaryDirectory&) = delete;
    TemporaryDirectory& operator=(const TemporaryDirectory&) = delete;

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }

private:
    std::filesystem::path path_;
};

}  // namespace gavel
