// Finds the damage that libarchive passes over in silence.
#pragma once

#include <filesystem>
#include <string>

#include "support/byte_size.hpp"

namespace gavel {

// Throws Refused, naming `label`, for one volume of several, a RAR that ends early, or a compressed stream that fails
// its checksum or unpacks to more than `limit`. ArchiveReader finds the rest.
void check_archive_is_whole(const std::filesystem::path& path, const std::string& label, ByteSize limit);

}  // namespace gavel
