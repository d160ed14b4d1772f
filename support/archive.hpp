// Reads and writes archives as streams, so that a member may be far larger than memory.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "support/byte_size.hpp"
#include "support/files.hpp"
#include "support/refusal.hpp"

struct archive;

namespace gavel {

struct ArchiveMember {
    enum class Kind { file, folder, symbolic_link, hard_link, special };

    std::string name;  // As stored: in UTF-8 only where the archive names its encoding.
    Kind kind = Kind::file;
    std::string target;  // Of a link.
    ByteSize size;       // As declared, which the data need not bear out.
    bool encrypted = false;
};

// Every member throws Refused, naming `label`, for what is damaged or no archive.
class ArchiveReader {
public:
    // A zip, 7z, rar or tar, the last perhaps compressed.
    [[nodiscard]] static ArchiveReader of_file(const std::filesystem::path& path, std::string label);
    // What a compressed file holds, as a single member.
    [[nodiscard]] static ArchiveReader of_stream(const std::filesystem::path& path, std::string label);
    // `bytes` must outlive the reader.
    [[nodiscard]] static ArchiveReader of_zip(std::string_view bytes, std::string label);

    [[nodiscard]] std::optional<ArchiveMember> next();
    // These give the data of the member that next() returned. The second stops after `limit` bytes.
    void read(const ChunkSink& sink);
    [[nodiscard]] std::string read(ByteSize limit);
    // Valid until the next call, and empty at the end.
    [[nodiscard]] std::string_view read_piece();

private:
    explicit ArchiveReader(std::string label);
    void open(const std::filesystem::path& path);
    [[noreturn]] void fail() const;

    std::unique_ptr<::archive, int (*)(::archive*)> archive_;
    std::string label_;
    std::string buffer_;
};

[[nodiscard]] Refused damaged_archive(const std::string& label);
[[nodiscard]] Refused incomplete_member(const std::string& name);

// Whether a file that opens with these bytes is one for ArchiveReader::of_file.
[[nodiscard]] bool starts_like_archive(std::string_view start);

// Every member throws std::runtime_error when the disk fails. Names are in UTF-8.
class ZipWriter {
public:
    explicit ZipWriter(const std::filesystem::path& path);

    void add(const std::string& name, std::string_view bytes, bool executable = false);
    // `produce` passes exactly `size` bytes to its sink.
    void add(const std::string& name, ByteSize size, const std::function<void(const ChunkSink&)>& produce,
             bool executable = false);
    void finish();

private:
    void check(bool ok) const;

    std::unique_ptr<::archive, int (*)(::archive*)> archive_;
    std::filesystem::path path_;
};

}  // namespace gavel
