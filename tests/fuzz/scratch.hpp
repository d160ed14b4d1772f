// Where a fuzzer keeps the files of one run.
#pragma once

#include <filesystem>

#include "support/files.hpp"

namespace gavel::tests {

// In memory where the system offers that: on a disk, making and removing the files takes most of a run's time.
inline const std::filesystem::path& fuzzing_folder() {
    namespace fs = std::filesystem;
    static const TemporaryDirectory folder{fs::is_directory("/dev/shm") ? "/dev/shm" : fs::temp_directory_path()};
    return folder.path();
}

}  // namespace gavel::tests
