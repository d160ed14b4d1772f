#include "web/api/zipped_source.hpp"

#include <memory>

#include "problems/zip_archive.hpp"

namespace gavel::web {

Refusal not_one_file() {
    return refuse(Refusal::Kind::invalid, "A submission is exactly one file.");
}

OrRefusal<std::string> zipped_source(std::string_view zip, ByteSize limit) {
    auto damaged = refuse(Refusal::Kind::invalid, "The file must be a zip archive, in Base64.");
    zip_source_t* bytes = zip_source_buffer_create(zip.data(), zip.size(), 0, nullptr);
    const problems::ZipArchive archive{zip_open_from_source(bytes, ZIP_RDONLY, nullptr), zip_discard};
    if (!archive) {
        zip_source_free(bytes);
    }
    if (!archive || zip.empty()) {
        return damaged;
    }
    if (zip_get_num_entries(archive.get(), 0) != 1) {
        return not_one_file();
    }
    const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> file{zip_fopen_index(archive.get(), 0, 0), zip_fclose};
    std::string source(limit.bytes + 1, '\0');
    std::size_t length = 0;
    // The checksum is compared by the read that finds the end.
    for (zip_int64_t count = 1; count > 0 && length < source.size(); length += count) {
        count = file ? zip_fread(file.get(), source.data() + length, source.size() - length) : -1;
        if (count < 0) {
            return damaged;
        }
    }
    source.resize(length);
    return source;
}

}  // namespace gavel::web
