#include "web/core/downloads.hpp"

#include <stdexcept>
#include <utility>

#include "judge/service/problems/catalogue.hpp"
#include "support/archive.hpp"

namespace gavel::web {
namespace {

constexpr ByteSize content_piece_size = kib(256);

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
    ZipWriter zip{path};
    for (const ZipEntry& entry : entries) {
        zip.add(entry.name, entry.size, entry.write);
    }
    zip.finish();
    return http::file_content("application/zip", path).as_download(filename);
}

http::Response zip_download(service::App& app, std::string_view filename, const SourceFiles& files) {
    std::vector<ZipEntry> entries;
    for (const auto& file : files) {
        entries.push_back({file.first, {file.second.size()}, [&file](const ChunkSink& sink) { sink(file.second); }});
    }
    return zip_download(app, filename, entries);
}

}  // namespace gavel::web
