#include "sandbox/host_files.hpp"

#include <sys/sendfile.h>
#include <sys/stat.h>

#include <algorithm>
#include <cstdlib>
#include <string>
#include <system_error>
#include <vector>

#include "sandbox/system.hpp"
#include "support/byte_size.hpp"

namespace gavel::sandbox {
namespace {

// What others need to do as the owner does, short of writing. A link has it all already.
std::filesystem::perms missing_permissions(const std::filesystem::path& path) {
    using enum std::filesystem::perms;
    const auto present = std::filesystem::symlink_status(path).permissions();
    return ((present & owner_exec) == none ? others_read : others_read | others_exec) & ~present;
}

bool is_private(const std::filesystem::path& path) {
    return missing_permissions(path) != std::filesystem::perms::none;
}

std::vector<std::filesystem::path> with_content(const std::filesystem::path& path) {
    std::vector<std::filesystem::path> paths{path};
    if (std::filesystem::is_directory(path)) {
        paths.insert(paths.end(), std::filesystem::recursive_directory_iterator{path}, {});
    }
    return paths;
}

// Not as a Failure: the host's disk may be full, which the caller must be able to tell from a broken sandbox.
[[noreturn]] void fail_to_write(const std::filesystem::path& path) {
    const int error = errno;
    throw std::system_error{error, std::generic_category(), "cannot write " + path.string()};
}

}  // namespace

ReadableFiles::~ReadableFiles() {
    if (std::error_code ignored; !copies_.empty()) {
        std::filesystem::remove_all(copies_, ignored);
    }
}

std::filesystem::path ReadableFiles::provide(const std::filesystem::path& path) {
    std::filesystem::path source = std::filesystem::canonical(path);
    if (identity_ == Identity::judge || std::ranges::none_of(with_content(source), is_private)) {
        return source;
    }
    if (copies_.empty()) {
        std::string name = std::filesystem::absolute(std::filesystem::temp_directory_path()) / "gavel-copies-XXXXXX";
        if (::mkdtemp(name.data()) == nullptr) {
            fail_to_write(name);
        }
        copies_ = name;
    }
    std::filesystem::path copy = copies_ / std::to_string(count_++);
    std::filesystem::copy(source, copy,
                          std::filesystem::copy_options::recursive | std::filesystem::copy_options::copy_symlinks);
    for (const std::filesystem::path& part : with_content(copy)) {
        if (is_private(part)) {
            std::filesystem::permissions(part, missing_permissions(part), std::filesystem::perm_options::add);
        }
    }
    return copy;
}

void save_product(const Fd& product, const std::filesystem::path& target) {
    struct stat status{};
    must(::fstat(product.get(), &status), "examine the product for", target.native());
    const Fd copy{::open(target.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW | O_CLOEXEC, 0644)};
    if (!copy) {
        fail_to_write(target);
    }
    must(::fchmod(copy.get(), (status.st_mode & S_IXUSR) != 0 ? 0755 : 0644), "set the mode of", target.native());
    while (const ssize_t count = TEMP_FAILURE_RETRY(::sendfile(copy.get(), product.get(), nullptr, mib(16).bytes))) {
        if (count < 0) {
            fail_to_write(target);
        }
    }
}

}  // namespace gavel::sandbox
