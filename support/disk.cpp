#include "support/disk.hpp"

#include <sys/statvfs.h>

#include <cerrno>
#include <system_error>

namespace gavel {

ByteSize free_space(const std::filesystem::path& path) {
    constexpr fsfilcnt_t least_free_inodes = 64;
    struct statvfs disk{};
    for (auto place = std::filesystem::absolute(path); ::statvfs(place.c_str(), &disk) != 0;
         place = place.parent_path()) {
        if (!place.has_relative_path()) {
            throw std::system_error{errno, std::generic_category(), "cannot find the free space of the root"};
        }
    }
    // File systems that make inodes as they need them count none.
    const bool out_of_inodes = disk.f_files > 0 && disk.f_favail < least_free_inodes;
    return {out_of_inodes ? 0 : disk.f_bavail * disk.f_frsize};
}

bool is_disk_full(const std::exception& error) {
    const auto* system = dynamic_cast<const std::system_error*>(&error);
    return system != nullptr &&
           (system->code() == std::errc::no_space_on_device || system->code() == std::errc::file_too_large ||
            system->code() == std::error_condition{EDQUOT, std::generic_category()});
}

}  // namespace gavel
