#include "support/file_lock.hpp"

#include <fcntl.h>

#include <system_error>

namespace gavel {
namespace {

[[noreturn]] void throw_lock_error(const std::filesystem::path& path) {
    const int error = errno;
    throw std::system_error{error, std::generic_category(), "cannot lock " + path.string()};
}

}  // namespace

FileLock::FileLock(const std::filesystem::path& path)
    : file_{::open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600)} {
    if (!file_) {
        throw_lock_error(path);
    }
}

FileLock FileLock::wait_for(const std::filesystem::path& path) {
    FileLock lock{path};
    struct flock whole{.l_type = F_WRLCK};
    if (TEMP_FAILURE_RETRY(::fcntl(lock.file_.get(), F_OFD_SETLKW, &whole)) != 0) {
        throw_lock_error(path);
    }
    return lock;
}

std::optional<FileLock> FileLock::try_take(const std::filesystem::path& path) {
    FileLock lock{path};
    struct flock whole{.l_type = F_WRLCK};
    if (::fcntl(lock.file_.get(), F_OFD_SETLK, &whole) == 0) {
        return lock;
    }
    if (errno != EAGAIN) {
        throw_lock_error(path);
    }
    return std::nullopt;
}

bool FileLock::is_held(const std::filesystem::path& path) {
    const FileLock probe{path};
    struct flock whole{.l_type = F_WRLCK};
    if (::fcntl(probe.file_.get(), F_OFD_GETLK, &whole) != 0) {
        throw_lock_error(path);
    }
    return whole.l_type != F_UNLCK;
}

}  // namespace gavel
