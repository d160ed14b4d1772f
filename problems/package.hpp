// Problems as files on disk: reading any supported format, and writing the ICPC one.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "problems/definition.hpp"
#include "support/refusal.hpp"

namespace gavel::problems {

struct PackageTest {
    TestInfo info;
    std::filesystem::path input;
    std::optional<std::filesystem::path> answer;  // Empty: the solver makes it.
};

struct Package {
    std::string id;      // Suggested by the package: lower-case letters, digits, '-' and '_'.
    std::string format;  // For the import's report, such as "ICPC 2025-09".
    Definition definition;
    std::map<FileKey, std::filesystem::path> files;
    std::vector<PackageTest> tests;     // In judging order, samples first.
    std::vector<std::string> left_out;  // What was skipped and why, a sentence each.
};

struct Reading {
    std::vector<Package> packages;
    std::vector<std::string> refusals;  // Of single problems in a source that holds many.
};

// Reads a folder, a zip or an XML file. The packages point into `source` and into `staging`, an empty folder that
// the caller removes afterwards. Throws Refused when no problem can be read.
[[nodiscard]] Reading read_packages(const std::filesystem::path& source, const std::filesystem::path& staging);

// Writes an ICPC 2025-09 package: a zip when `destination` ends in .zip, else a new folder. Throws Refused.
void write_package(const Package& package, const std::filesystem::path& destination);

// Writes a small working package to start from.
void write_starter_package(const std::filesystem::path& destination);

}  // namespace gavel::problems
