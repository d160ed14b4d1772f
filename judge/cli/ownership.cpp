#include "judge/cli/ownership.hpp"

#include <fcntl.h>
#include <pwd.h>
#include <sys/stat.h>
#include <unistd.h>

#include "judge/cli/command.hpp"
#include "support/fd.hpp"

namespace gavel::cli {
namespace {

// The owner can change the tree meanwhile. So each entry is reached from its parent's descriptor, never through a
// symbolic link, and a file that has a name elsewhere too is left alone.
void give_away(const Fd& folder, const std::filesystem::path& name, const struct stat& owner) {
    const Fd entry{::openat(folder.get(), name.c_str(), O_PATH | O_NOFOLLOW | O_CLOEXEC)};
    struct stat status{};
    if (!entry || ::fstat(entry.get(), &status) != 0) {
        return;
    }
    const bool is_folder = S_ISDIR(status.st_mode);
    if (is_folder) {
        std::error_code unreadable;
        for (const auto& item :
             std::filesystem::directory_iterator{fmt::format("/proc/self/fd/{}", entry.get()), unreadable}) {
            give_away(entry, item.path().filename(), owner);
        }
    }
    if (status.st_uid == 0 && (is_folder || status.st_nlink == 1)) {
        std::ignore = ::fchownat(entry.get(), "", owner.st_uid, owner.st_gid, AT_EMPTY_PATH);
    }
}

}  // namespace

void require_access(const std::filesystem::path& data) {
    struct stat status{};
    if (::stat(data.c_str(), &status) != 0 || status.st_uid == ::geteuid() ||
        ::access(data.c_str(), R_OK | W_OK | X_OK) == 0) {
        return;
    }
    const passwd* owner = ::getpwuid(status.st_uid);
    throw bad_input("{} belongs to the user {}. Run this with sudo, or give a --data of your own.", data.string(),
                    owner != nullptr ? owner->pw_name : std::to_string(status.st_uid));
}

void return_to_owner(const std::filesystem::path& data) noexcept {
    const Fd folder{::open(data.c_str(), O_PATH | O_DIRECTORY | O_CLOEXEC)};
    struct stat owner{};
    if (::geteuid() != 0 || !folder || ::fstat(folder.get(), &owner) != 0 || owner.st_uid == 0) {
        return;
    }
    // By name, since a mistyped --data may be a folder with files that are not gavel's.
    for (const char* name : {"gavel.db", "gavel.db-wal", "gavel.db-shm", "server.lock", "migration.lock",
                             "bundled.lock", "troubles.json", "backups", "spool"}) {
        give_away(folder, name, owner);
    }
}

}  // namespace gavel::cli
