#include "support/archive_check.hpp"

#include <zlib.h>

#include <cerrno>
#include <fstream>
#include <memory>
#include <string_view>
#include <system_error>

#include "support/archive.hpp"
#include "support/refusal.hpp"

namespace gavel {
namespace {

using namespace std::string_view_literals;

enum class ArchiveFault { none, damaged, volume, too_large };

// Shorter where the file ends.
std::string bytes_at(std::ifstream& file, std::uint64_t offset, std::size_t count) {
    std::string bytes(count, '\0');
    file.clear();
    file.seekg(static_cast<std::streamoff>(offset));
    bytes.resize(file.read(bytes.data(), std::ssize(bytes)).gcount());
    return bytes;
}

std::uint64_t little_endian(std::string_view bytes, std::size_t offset, std::size_t count) {
    std::uint64_t number = 0;
    for (std::size_t i = std::min(offset + count, bytes.size()); i-- > offset;) {
        number = (number << 8) | static_cast<unsigned char>(bytes[i]);
    }
    return number;
}

// RAR 5 writes seven bits to a byte, and sets the eighth in all but the last.
std::uint64_t take_rar_number(std::string_view& bytes) {
    std::uint64_t number = 0;
    for (int shift = 0; !bytes.empty() && shift < 64; shift += 7) {
        const std::uint64_t byte = static_cast<unsigned char>(bytes.front());
        bytes.remove_prefix(1);
        number |= (byte & 0x7f) << shift;
        if (byte < 0x80) {
            break;
        }
    }
    return number;
}

// A block is a checksum, its header's size, its type, its flags, the sizes that those announce, and then its fields.
ArchiveFault rar5_fault(std::ifstream& file, std::uint64_t at, std::uint64_t size) {
    enum Type { main_header = 1, encryption = 4, end = 5 };
    constexpr std::size_t checksum_bytes = 4;
    while (at + checksum_bytes < size) {
        const std::string start = bytes_at(file, at + checksum_bytes, 64);
        std::string_view fields = start;
        const std::uint64_t header = take_rar_number(fields);
        at += checksum_bytes + start.size() - fields.size();
        const std::uint64_t type = take_rar_number(fields);
        const std::uint64_t flags = take_rar_number(fields);
        if ((flags & 1) != 0) {
            take_rar_number(fields);  // The size of the extra fields, which are part of the header.
        }
        const std::uint64_t data = (flags & 2) != 0 ? take_rar_number(fields) : 0;
        if (header > size - at || data > size - at - header) {
            break;
        }
        if ((type == main_header || type == end) && (take_rar_number(fields) & 1) != 0) {
            return ArchiveFault::volume;
        }
        if (type == end || type == encryption) {
            return ArchiveFault::none;
        }
        at += header + data;
    }
    return ArchiveFault::damaged;
}

// A block is a checksum of two bytes, a type of one, flags and its header's size of two each, and perhaps its data's.
ArchiveFault rar4_fault(std::ifstream& file, std::uint64_t at, std::uint64_t size) {
    enum Type { main_header = 0x73, member = 0x74, service = 0x7a, end = 0x7b };
    enum Flag { is_volume = 0x1, has_secret_headers = 0x80, is_large = 0x100, has_data = 0x8000 };
    constexpr std::uint64_t shortest_header = 7;
    constexpr std::uint64_t first_version_with_end = 29;
    bool needs_end = false;
    while (at < size) {
        const std::string start = bytes_at(file, at, 36);
        const std::uint64_t type = little_endian(start, 2, 1);
        const std::uint64_t flags = little_endian(start, 3, 2);
        const std::uint64_t header = little_endian(start, 5, 2);
        const bool is_file = type == member || type == service;
        const std::uint64_t data = (is_file || (flags & has_data) != 0 ? little_endian(start, 7, 4) : 0) |
                                   (is_file && (flags & is_large) != 0 ? little_endian(start, 32, 4) << 32 : 0);
        if (header < shortest_header || header > size - at || data > size - at - header) {
            return ArchiveFault::damaged;
        }
        if ((type == main_header || type == end) && (flags & is_volume) != 0) {
            return ArchiveFault::volume;
        }
        if (type == end || (type == main_header && (flags & has_secret_headers) != 0)) {
            return ArchiveFault::none;
        }
        needs_end = needs_end || (type == member && little_endian(start, 24, 1) >= first_version_with_end);
        at += header + data;
    }
    return needs_end ? ArchiveFault::damaged : ArchiveFault::none;
}

// libarchive does not compare gzip's checksum.
ArchiveFault gzip_fault(const std::filesystem::path& path, ByteSize limit) {
    const std::unique_ptr<gzFile_s, int (*)(gzFile)> file{gzopen(path.c_str(), "rbe"), gzclose};
    if (!file) {
        const int error = errno;
        throw std::system_error{error, std::generic_category(), "open " + path.string()};
    }
    std::string buffer(kib(64).bytes, '\0');
    ByteSize total;
    for (int count = 0; (count = gzread(file.get(), buffer.data(), static_cast<unsigned>(buffer.size()))) > 0;) {
        total.bytes += static_cast<std::uint64_t>(count);
        if (total > limit) {
            return ArchiveFault::too_large;
        }
    }
    int error = Z_OK;
    gzerror(file.get(), &error);
    return error == Z_OK ? ArchiveFault::none : ArchiveFault::damaged;
}

// The other checksums are compared only by one who reads on past the end of the tar.
ArchiveFault stream_fault(const std::filesystem::path& path, const std::string& label, ByteSize limit) {
    ArchiveReader stream = ArchiveReader::of_stream(path, label);
    ByteSize total;
    if (stream.next()) {
        for (auto piece = stream.read_piece(); total <= limit && !piece.empty(); piece = stream.read_piece()) {
            total.bytes += piece.size();
        }
    }
    return total > limit ? ArchiveFault::too_large : ArchiveFault::none;
}

// GNU tar opens a later volume with the rest of a file, perhaps after a label.
bool continues_a_tar(std::string_view start) {
    constexpr std::size_t block = 512;
    constexpr std::size_t type_offset = 156;
    if (start.size() < 2 * block || starts_like_archive(start.substr(0, type_offset))) {  // A zip or a 7z.
        return false;
    }
    const char type = start[type_offset];
    return type == 'M' || (type == 'V' && start[block + type_offset] == 'M') ||
           (type == 'g' && start.find("GNU.volume.filename") != std::string_view::npos);
}

ArchiveFault fault_of_archive(const std::filesystem::path& path, const std::string& label, ByteSize limit) {
    constexpr auto rar4_mark = "Rar!\x1a\x07\x00"sv;
    constexpr auto rar5_mark = "Rar!\x1a\x07\x01\x00"sv;
    std::ifstream file{path, std::ios::binary};
    const std::string start = bytes_at(file, 0, kib(1).bytes);
    if (start.starts_with(rar4_mark)) {
        return rar4_fault(file, rar4_mark.size(), std::filesystem::file_size(path));
    }
    if (start.starts_with(rar5_mark)) {
        return rar5_fault(file, rar5_mark.size(), std::filesystem::file_size(path));
    }
    if (start.starts_with("\x1f\x8b")) {
        return gzip_fault(path, limit);
    }
    if (start.starts_with("BZh") || start.starts_with("\3757zXZ") || start.starts_with("(\xb5/\xfd")) {
        return stream_fault(path, label, limit);
    }
    return continues_a_tar(start) ? ArchiveFault::volume : ArchiveFault::none;
}

}  // namespace

void check_archive_is_whole(const std::filesystem::path& path, const std::string& label, ByteSize limit) {
    switch (fault_of_archive(path, label, limit)) {
        case ArchiveFault::damaged:
            throw damaged_archive(label);
        case ArchiveFault::volume:
            throw bad_input("{0} is one volume of several: unpack them together, and import the folder", label);
        case ArchiveFault::too_large:
            throw bad_input("{0} unpacks to more than {1} MB", label, limit.in_mib());
        case ArchiveFault::none:
            break;
    }
}

}  // namespace gavel
