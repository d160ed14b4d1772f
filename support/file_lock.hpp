// An exclusive lock on a file, which the kernel releases however its holder ends.
#pragma once

#include <filesystem>
#include <optional>

#include "support/fd.hpp"

namespace gavel {

class FileLock {
public:
    [[nodiscard]] static FileLock wait_for(const std::filesystem::path& path);
    // Empty when someone else holds it.
    [[nodiscard]] static std::optional<FileLock> try_take(const std::filesystem::path& path);
    // Asks without taking it, so that asking never makes another's try_take fail.
    [[nodiscard]] static bool is_held(const std::filesystem::path& path);

private:
    explicit FileLock(const std::filesystem::path& path);

    Fd file_;
};

}  // namespace gavel
