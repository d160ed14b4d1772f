#include "problems/writing/layout.hpp"

#include <unistd.h>

#include <system_error>

#include "problems/names.hpp"
#include "support/archive.hpp"

namespace gavel::problems::writing {
namespace {

namespace fs = std::filesystem;

bool is_script(const fs::path& name) {
    return name.filename() == "build" || name.filename() == "run";
}

void save_zip(const Layout& layout, const fs::path& path) {
    ZipWriter zip{path};
    for (const auto& [name, content] : layout) {
        if (const auto* file = std::get_if<fs::path>(&content)) {
            zip.add(
                name, {fs::file_size(*file)}, [&](const ChunkSink& sink) { read_chunks(*file, sink); },
                is_script(name));
        } else {
            zip.add(name, std::get<std::string>(content), is_script(name));
        }
    }
    zip.finish();
}

void save_file(const Layout::mapped_type& content, const fs::path& path) {
    fs::create_directories(path.parent_path());
    if (const auto* bytes = std::get_if<std::string>(&content)) {
        write_file(path, *bytes);
    } else {
        fs::copy_file(std::get<fs::path>(content), path);
    }
    fs::permissions(path, static_cast<fs::perms>(is_script(path) ? 0755 : 0644));
}

void save_folder(const Layout& layout, const fs::path& path) {
    for (const auto& [name, content] : layout) {
        save_file(content, path / name);
    }
}

}  // namespace

void save(const Layout& layout, const fs::path& destination) {
    const fs::path resolved = fs::weakly_canonical(fs::absolute(destination));
    const fs::path target = resolved.has_filename() ? resolved : resolved.parent_path();
    if (fs::exists(target) && !(fs::is_directory(target) && fs::is_empty(target))) {
        throw bad_input("{0} exists already", destination.string());
    }
    for (const auto& [name, content] : layout) {
        if (fs::path{name}.is_absolute() || ("/" + name + "/").find("/../") != std::string::npos) {
            throw bad_input("the path {0} leaves the package", name);
        }
    }
    const fs::path partial = target.parent_path() / fmt::format(".{}.{}", target.filename().string(), ::gettid());
    try {
        (extension_of(target.native()) == ".zip" ? save_zip : save_folder)(layout, partial);
        fs::rename(partial, target);
    } catch (const std::runtime_error& error) {
        std::error_code ignored;
        fs::remove_all(partial, ignored);
        const auto* known = dynamic_cast<const std::system_error*>(&error);
        throw bad_input("cannot write {0}: {1}", target.string(),
                        known != nullptr ? known->code().message() : error.what());
    }
}

}  // namespace gavel::problems::writing
