#include "web/admin/problems/uploads.hpp"

#include <algorithm>

#include "support/refusal.hpp"

namespace gavel::web {
namespace {

bool is_inner_path(const std::filesystem::path& path) {
    return path.has_filename() && path.is_relative() && path.native().find('\0') == std::string::npos &&
           std::ranges::none_of(path, [](const auto& part) { return part == ".." || part == "."; });
}

}  // namespace

std::vector<http::Upload> uploads_in(const http::Request& request, std::string_view field) {
    std::vector<http::Upload> uploads;
    std::ranges::copy_if(request.uploads, std::back_inserter(uploads),
                         [&](const http::Upload& file) { return file.field == field; });
    return uploads;
}

std::filesystem::path named_uploads(const http::Request& request, std::span<const http::Upload> uploads) {
    if (uploads.empty()) {
        throw bad_input("Choose a file or a folder.");
    }
    auto root = request.spool->path() / "upload";
    for (const http::Upload& file : uploads) {
        std::error_code failure;
        const bool fits = is_inner_path(file.filename) && !std::filesystem::exists(root / file.filename, failure);
        if (fits) {
            std::filesystem::create_directories((root / file.filename).parent_path(), failure);
            std::filesystem::rename(file.path, root / file.filename, failure);
        }
        if (!fits || failure) {
            throw bad_input("{0} is not part of one file or one folder.", file.filename);
        }
    }
    return root;
}

std::filesystem::path uploaded_source(const http::Request& request) {
    const auto root = named_uploads(request, request.uploads);
    const std::vector<std::filesystem::path> entries{std::filesystem::directory_iterator{root}, {}};
    return entries.size() == 1 ? entries.front() : root;
}

}  // namespace gavel::web
