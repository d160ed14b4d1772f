// The files of a package that is about to be written, and how they reach the disk.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <variant>

namespace gavel::problems::writing {

// By their paths in the package: their bytes, or the file to copy.
using Layout = std::map<std::string, std::variant<std::string, std::filesystem::path>>;

// Writes a zip when `destination` ends in .zip, else a folder. It appears whole or not at all, and replaces nothing.
void save(const Layout& layout, const std::filesystem::path& destination);

}  // namespace gavel::problems::writing
