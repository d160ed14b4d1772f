// An open zip archive.
#pragma once

#include <zip.h>

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

#include "problems/strings.hpp"

namespace gavel::problems {

using ZipArchive = std::unique_ptr<zip_t, decltype(&zip_discard)>;

// Throws Refused, naming `where`.
inline ZipArchive open_zip(const std::filesystem::path& path, int flags, std::string_view where) {
    int code = 0;
    ZipArchive archive{zip_open(path.c_str(), flags, &code), zip_discard};
    if (!archive) {
        zip_error_t error;
        zip_error_init_with_code(&error, code);
        const std::string cause = zip_error_strerror(&error);
        zip_error_fini(&error);
        throw bad_input("cannot open {} as a zip archive: {}", where, cause);
    }
    return archive;
}

}  // namespace gavel::problems
