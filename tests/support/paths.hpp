// Where tests find their files.
#pragma once

#include <filesystem>

namespace gavel::tests {

std::filesystem::path source_directory();
std::filesystem::path build_directory();
// Outside material beside the checkout. Tests that need it skip when it is absent.
std::filesystem::path shared_directory();

}  // namespace gavel::tests
