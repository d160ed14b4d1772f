#include "web/core/downloads.hpp"

#include <zip.h>

#include <memory>
#include <stdexcept>
#include <utility>

#include "judge/service/problems/catalogue.hpp"

namespace gavel::web {
namespace {

constexpr ByteSize content_piece_size = kib(256);

void write_zip(const std::filesystem::path& path, const std::vector<ZipEntry>& entries) {
    std::unique_ptr<zip_t, void (*)(zip_t*)> zip{zip_open(path.c_str(), ZIP_CREATE, nullptr), zip_discard};
    const auto check = [&](bool ok) {
        if (!ok) {
            throw std::runtime_error{"cannot write " + path.string() + ": " + (zip ? zip_strerror(zip.get()) : "")};
        }
    };
    check(zip != nullptr);
    for (std::size_t i = 0; i < entries.size(); ++i) {
        const auto file = path.parent_path() / std::to_string(i);
        write_chunks(file, entries[i].write);
        zip_source_t* source = zip_source_file(zip.get(), file.c_str(), 0, -1);
        const bool added = zip_file_add(zip.get(), entries[i].name.c_str(), source, ZIP_FL_OVERWRITE) >= 0;
        if (!added) {
            zip_source_free(source);
        }
        check(added);
    }
    check(zip_close(zip.get()) == 0);
    std::ignore = zip.release();
}

}  // namespace

std::filesystem::path spool_folder(const service::App& app) {
    return app.settings.data / "spool";
}

http::Response without_scripts(http::Response response) {
    return std::move(response).with_header("Content-Security-Policy",
                                           "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:");
}

http::Response stored_content(service::App& app, const Hash& hash, std::string_view type) {
    const auto size = service::size_of_content(app, hash);
    auto response = http::content(type, "");
    if (size <= content_piece_size) {
        response.body = service::read_content(app, hash, size);
    } else {
        auto next = [&app, hash, size, offset = ByteSize{}]() mutable {
            auto bytes = service::read_content(app, hash, content_piece_size, offset);
            if (bytes.empty()) {
                throw std::runtime_error{"a file was removed during its download"};
            }
            offset.bytes += bytes.size();
            return http::Piece{std::move(bytes), offset < size ? http::Piece::Then::more : http::Piece::Then::end};
        };
        response.stream = http::Stream{.next = std::move(next), .length = size.bytes};
    }
    return without_scripts(std::move(response));
}

http::Response zip_download(service::App& app, std::string_view filename, const std::vector<ZipEntry>& entries) {
    const TemporaryDirectory folder{spool_folder(app)};
    const auto path = folder.path() / "archive.zip";
    if (entries.empty()) {
        // libzip writes no file for an empty archive, which is just the record that ends one.
        write_file(path, "PK\x05\x06" + std::string(18, '\0'));
    } else {
        write_zip(path, entries);
    }
    return http::file_content("application/zip", path).as_download(filename);
}

}  // namespace gavel::web
