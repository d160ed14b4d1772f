// Problems as files on disk: reading any supported format, and writing the ICPC one.
#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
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
    std::vector<PackageTest> tests;  // In judging order, samples first.
    std::vector<Message> left_out;   // What was skipped or changed and why, a sentence each.
    std::optional<std::filesystem::path>
        testlib;  // A copy of testlib.h that came with it, and can serve other problems.
};

// In place of an encoding: tests stay in whatever they are in.
inline constexpr std::string_view as_bytes = "bytes";

struct ReadingOptions {
    std::string encoding;  // Of tests, and of names and statements that are not UTF-8, by any name that iconv knows.
    std::optional<std::filesystem::path> testlib;  // For programs that include testlib.h, when the source has none.
};

struct ReadingProgress {
    std::size_t number = 0;  // Of this problem, from 1.
    std::size_t total = 0;
};
struct PackageSink {
    std::function<void(Package, ReadingProgress)> take;
    std::function<void(const Refusal&, ReadingProgress)> skip;  // For one that cannot be read.
};

// Reads a folder, an archive or an XML file, and gives each problem, or why it is refused, before it reads the next.
// The packages point into `source` and into `staging`, an empty folder that the caller removes afterwards. Throws
// Refused when the source holds no problem; `sink` itself must not throw that.
void read_each_package(const std::filesystem::path& source, const std::filesystem::path& staging,
                       const ReadingOptions& options, const PackageSink& sink);

struct Reading {
    std::vector<Package> packages;
    std::vector<Message> refusals;  // Of single problems in a source that holds many.
};

// All of them at once. Throws Refused when no problem can be read.
[[nodiscard]] Reading read_packages(const std::filesystem::path& source, const std::filesystem::path& staging,
                                    const ReadingOptions& options = {});

struct LooseTests {
    std::vector<PackageTest> tests;  // In natural order, named like "sample/1" or "secret/big/3", and in no group.
                                     // A .calls file stays whole, and keeps its extension.
    std::vector<Message> notes;
};

// The tests in a folder or an archive, paired and cleaned as those of a plain folder. Throws Refused.
[[nodiscard]] LooseTests read_loose_tests(const std::filesystem::path& source, const std::filesystem::path& staging,
                                          const ReadingOptions& options = {});

// One test's file, in UTF-8 as those of a package: itself, or a copy in `staging`. Throws Refused, naming `label`.
[[nodiscard]] std::filesystem::path read_test_file(const std::filesystem::path& file, std::string_view label,
                                                   const std::filesystem::path& staging, const ReadingOptions& options);

// Writes an ICPC 2025-09 package: a zip when `destination` ends in .zip, else a new folder. Returns what other judges
// will score otherwise. Throws Refused.
std::vector<Message> write_package(const Package& package, const std::filesystem::path& destination);

// Writes a small working package to start from.
void write_starter_package(const std::filesystem::path& destination);

}  // namespace gavel::problems
