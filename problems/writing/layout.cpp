#include "problems/writing/layout.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <fstream>
#include <system_error>

#include "problems/strings.hpp"
#include "problems/zip_archive.hpp"

namespace gavel::problems::writing {
namespace {

namespace fs = std::filesystem;

mode_t mode_of(const fs::path& name) {
    return name.filename() == "build" || name.filename() == "run" ? 0755 : 0644;
}

void save_zip(const Layout& layout, const fs::path& destination) {
    ZipArchive archive = open_zip(destination, ZIP_CREATE | ZIP_EXCL, destination.string());
    for (const auto& [name, content] : layout) {
        const auto* bytes = std::get_if<std::string>(&content);
        zip_source_t* source = bytes != nullptr
                                   ? zip_source_buffer(archive.get(), bytes->data(), bytes->size(), 0)
                                   : zip_source_file(archive.get(), std::get<fs::path>(content).c_str(), 0, 0);
        const zip_int64_t index =
            source == nullptr ? -1 : zip_file_add(archive.get(), name.c_str(), source, ZIP_FL_ENC_UTF_8);
        if (index < 0) {
            zip_source_free(source);
            throw bad_input("cannot add {} to {}: {}", name, destination.string(), zip_strerror(archive.get()));
        }
        // libzip's default is the slowest level, which test data repays with a few per cent.
        constexpr zip_uint32_t level = 3;
        zip_set_file_compression(archive.get(), index, ZIP_CM_DEFLATE, level);
        zip_file_set_external_attributes(archive.get(), index, 0, ZIP_OPSYS_UNIX, (S_IFREG | mode_of(name)) << 16);
    }
    // Closing writes a temporary file, renames it, and frees the archive only if that worked.
    zip_t* const closing = archive.release();
    if (zip_close(closing) != 0) {
        archive.reset(closing);
        throw bad_input("cannot write {}: {}", destination.string(), zip_strerror(closing));
    }
}

void save_file(const Layout::mapped_type& content, const fs::path& path) {
    fs::create_directories(path.parent_path());
    if (const auto* bytes = std::get_if<std::string>(&content)) {
        if (std::ofstream file{path, std::ios::binary}; !(file << *bytes).flush()) {
            const int error = errno;
            throw std::system_error{error, std::generic_category(), "cannot write " + path.string()};
        }
    } else {
        fs::copy_file(std::get<fs::path>(content), path);
    }
    fs::permissions(path, static_cast<fs::perms>(mode_of(path)));
}

void save_folder(const Layout& layout, const fs::path& destination) {
    const fs::path partial =
        destination.parent_path() / fmt::format(".{}.{}", destination.filename().string(), ::gettid());
    try {
        for (const auto& [name, content] : layout) {
            save_file(content, partial / name);
        }
        fs::rename(partial, destination);
    } catch (const std::system_error& error) {
        std::error_code ignored;
        fs::remove_all(partial, ignored);
        throw bad_input("cannot write {}: {}", destination.string(), error.code().message());
    }
}

}  // namespace

void save(const Layout& layout, const fs::path& destination) {
    const fs::path resolved = fs::weakly_canonical(fs::absolute(destination));
    const fs::path target = resolved.has_filename() ? resolved : resolved.parent_path();
    if (fs::exists(target) && !(fs::is_directory(target) && fs::is_empty(target))) {
        throw bad_input("{} exists already", destination.string());
    }
    for (const auto& [name, content] : layout) {
        if (fs::path{name}.is_absolute() || ("/" + name + "/").find("/../") != std::string::npos) {
            throw bad_input("the path {} leaves the package", name);
        }
    }
    if (extension_of(target.native()) == ".zip") {
        save_zip(layout, target);
    } else {
        save_folder(layout, target);
    }
}

}  // namespace gavel::problems::writing
