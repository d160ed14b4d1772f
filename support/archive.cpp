#include "support/archive.hpp"

#include <archive.h>
#include <archive_entry.h>

#include <algorithm>
#include <clocale>
#include <ctime>
#include <initializer_list>
#include <new>
#include <stdexcept>

namespace gavel {
namespace {

// libarchive converts names to and from the thread's locale, which is otherwise ASCII.
class Utf8Names {
public:
    Utf8Names() {
        static const locale_t utf8 = ::newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
        before_ = ::uselocale(utf8);
    }
    ~Utf8Names() { ::uselocale(before_); }
    Utf8Names(const Utf8Names&) = delete;
    Utf8Names& operator=(const Utf8Names&) = delete;

private:
    locale_t before_;
};

std::string text_or_none(const char* text) {
    return text == nullptr ? "" : text;
}

ArchiveMember::Kind kind_of_member(archive_entry* entry) {
    using enum ArchiveMember::Kind;
    const auto type = archive_entry_filetype(entry);
    return archive_entry_hardlink(entry) != nullptr ? hard_link
           : type == AE_IFREG                       ? file
           : type == AE_IFDIR                       ? folder
           : type == AE_IFLNK                       ? symbolic_link
                                                    : special;
}

}  // namespace

ArchiveReader::ArchiveReader(std::string label)
    : archive_{archive_read_new(), archive_read_free}, label_{std::move(label)}, buffer_(kib(64).bytes, '\0') {
    if (!archive_) {
        throw std::bad_alloc{};
    }
}

void ArchiveReader::open(const std::filesystem::path& path) {
    for (const auto support : {archive_read_support_filter_gzip, archive_read_support_filter_bzip2,
                               archive_read_support_filter_xz, archive_read_support_filter_zstd}) {
        support(archive_.get());
    }
    if (archive_read_open_filename(archive_.get(), path.c_str(), buffer_.size()) != ARCHIVE_OK) {
        fail();
    }
}

ArchiveReader ArchiveReader::of_file(const std::filesystem::path& path, std::string label) {
    ArchiveReader reader{std::move(label)};
    // A zip by its directory, so that one which was cut short is refused and not half read.
    for (const auto support :
         {archive_read_support_format_zip_seekable, archive_read_support_format_tar, archive_read_support_format_7zip,
          archive_read_support_format_rar, archive_read_support_format_rar5}) {
        support(reader.archive_.get());
    }
    reader.open(path);
    return reader;
}

ArchiveReader ArchiveReader::of_stream(const std::filesystem::path& path, std::string label) {
    ArchiveReader reader{std::move(label)};
    archive_read_support_format_raw(reader.archive_.get());
    reader.open(path);
    return reader;
}

ArchiveReader ArchiveReader::of_zip(std::string_view bytes, std::string label) {
    ArchiveReader reader{std::move(label)};
    archive_read_support_format_zip_seekable(reader.archive_.get());
    if (archive_read_open_memory(reader.archive_.get(), bytes.data(), bytes.size()) != ARCHIVE_OK) {
        reader.fail();
    }
    return reader;
}

void ArchiveReader::fail() const {
    throw bad_input("cannot open {0} as an archive: {1}", label_, text_or_none(archive_error_string(archive_.get())));
}

std::optional<ArchiveMember> ArchiveReader::next() {
    const Utf8Names names;
    archive_entry* entry = nullptr;
    const int status = archive_read_next_header(archive_.get(), &entry);
    if (status == ARCHIVE_EOF) {
        // A whole tar ends with empty blocks, which libarchive does not insist on.
        if ((archive_format(archive_.get()) & ARCHIVE_FORMAT_BASE_MASK) == ARCHIVE_FORMAT_TAR &&
            archive_filter_bytes(archive_.get(), 0) == archive_read_header_position(archive_.get())) {
            throw damaged_archive(label_);
        }
        return std::nullopt;
    }
    if ((status != ARCHIVE_OK && status != ARCHIVE_WARN) || archive_entry_pathname(entry) == nullptr) {
        fail();
    }
    // RAR 5 may keep a file as a reference to an identical one, which libarchive gives as a file without size or data.
    if (archive_format(archive_.get()) == ARCHIVE_FORMAT_RAR_V5 && kind_of_member(entry) == ArchiveMember::Kind::file &&
        archive_entry_size_is_set(entry) == 0) {
        throw incomplete_member(archive_entry_pathname(entry));
    }
    return ArchiveMember{
        .name = archive_entry_pathname(entry),
        .kind = kind_of_member(entry),
        .target = text_or_none(archive_entry_hardlink(entry)) + text_or_none(archive_entry_symlink(entry)),
        .size = {static_cast<std::uint64_t>(archive_entry_size(entry))},
        .encrypted = archive_entry_is_encrypted(entry) != 0};
}

std::string_view ArchiveReader::read_piece() {
    const la_ssize_t count = archive_read_data(archive_.get(), buffer_.data(), buffer_.size());
    if (count < 0) {
        fail();
    }
    return {buffer_.data(), static_cast<std::size_t>(count)};
}

void ArchiveReader::read(const ChunkSink& sink) {
    for (auto piece = read_piece(); !piece.empty(); piece = read_piece()) {
        sink(piece);
    }
}

std::string ArchiveReader::read(ByteSize limit) {
    std::string bytes;
    for (auto piece = read_piece(); !piece.empty() && bytes.size() < limit.bytes; piece = read_piece()) {
        bytes += piece.substr(0, limit.bytes - bytes.size());
    }
    return bytes;
}

Refused damaged_archive(const std::string& label) {
    return bad_input("{0} is damaged or cut short: copy or download it again", label);
}

Refused incomplete_member(const std::string& name) {
    return bad_input("the archive does not hold all of {0}: unpack it yourself, and import the folder", name);
}

bool starts_like_archive(std::string_view start) {
    constexpr std::size_t tar_mark_offset = 257;
    const std::initializer_list<std::string_view> marks{"PK",  "7z\xbc\xaf", "Rar!",      "\x1f\x8b",
                                                        "BZh", "\3757zXZ",   "(\xb5/\xfd"};
    return std::ranges::any_of(marks, [&](std::string_view mark) { return start.starts_with(mark); }) ||
           start.substr(std::min(tar_mark_offset, start.size())).starts_with("ustar");
}

ZipWriter::ZipWriter(const std::filesystem::path& path)
    : archive_{archive_write_new(), archive_write_free}, path_{path} {
    if (!archive_) {
        throw std::bad_alloc{};
    }
    // Test data repays slower levels with only a few per cent.
    check(archive_write_set_format_zip(archive_.get()) == ARCHIVE_OK &&
          archive_write_set_options(archive_.get(), "zip:compression-level=3") == ARCHIVE_OK &&
          archive_write_open_filename(archive_.get(), path.c_str()) == ARCHIVE_OK);
}

void ZipWriter::check(bool ok) const {
    if (!ok) {
        throw std::runtime_error{
            fmt::format("cannot write {}: {}", path_.string(), text_or_none(archive_error_string(archive_.get())))};
    }
}

void ZipWriter::add(const std::string& name, std::string_view bytes, bool executable) {
    add(name, {bytes.size()}, [&](const ChunkSink& sink) { sink(bytes); }, executable);
}

void ZipWriter::add(const std::string& name, ByteSize size, const std::function<void(const ChunkSink&)>& produce,
                    bool executable) {
    {
        const Utf8Names names;
        const std::unique_ptr<archive_entry, void (*)(archive_entry*)> entry{archive_entry_new(), archive_entry_free};
        archive_entry_copy_pathname(entry.get(), name.c_str());
        archive_entry_set_mode(entry.get(), AE_IFREG | (executable ? 0755 : 0644));
        archive_entry_set_size(entry.get(), static_cast<la_int64_t>(size.bytes));
        archive_entry_set_mtime(entry.get(), std::time(nullptr), 0);
        check(archive_write_header(archive_.get(), entry.get()) == ARCHIVE_OK);
    }
    produce([&](std::string_view chunk) {
        check(archive_write_data(archive_.get(), chunk.data(), chunk.size()) == std::ssize(chunk));
    });
}

void ZipWriter::finish() {
    check(archive_write_close(archive_.get()) == ARCHIVE_OK);
}

}  // namespace gavel
