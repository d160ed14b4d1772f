#include "tests/support/paths.hpp"

namespace gavel::tests {

std::filesystem::path source_directory() {
    return SOURCE_DIRECTORY;
}

std::filesystem::path build_directory() {
    return BUILD_DIRECTORY;
}

std::filesystem::path shared_directory() {
    return source_directory().parent_path() / "shared";
}

}  // namespace gavel::tests
