// Responses that carry stored or generated files.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "judge/model/hash.hpp"
#include "judge/model/source.hpp"
#include "judge/service/app.hpp"
#include "support/files.hpp"
#include "web/http/response.hpp"

namespace gavel::web {

// Where uploads and large responses wait. It is beside the database because /tmp may be memory.
[[nodiscard]] std::filesystem::path spool_folder(const service::App& app);

// Even when it is opened by itself, as an SVG can be, it then runs no script.
[[nodiscard]] http::Response without_scripts(http::Response response);

// Read from the database piece by piece, and served without scripts.
[[nodiscard]] http::Response stored_content(service::App& app, const Hash& hash, std::string_view type);

struct ZipEntry {
    std::string name;
    ByteSize size;
    std::function<void(const ChunkSink&)> write;
};

// Holds no more than a piece of an entry in memory. Slow, so not for Lane::pages.
[[nodiscard]] http::Response zip_download(service::App& app, std::string_view filename,
                                          const std::vector<ZipEntry>& entries);
[[nodiscard]] http::Response zip_download(service::App& app, std::string_view filename, const SourceFiles& files);

}  // namespace gavel::web
