// What one reading shares: room for the files that it makes, and its running totals against the limits.
#pragma once

#include <cstddef>
#include <filesystem>
#include <fstream>
#include <functional>
#include <string>
#include <string_view>
#include <utility>

#include "problems/package.hpp"
#include "support/byte_size.hpp"

namespace gavel::problems {

class Workspace {
public:
    // Throws Refused for an unknown encoding.
    Workspace(std::filesystem::path source, std::filesystem::path staging, ReadingOptions options);

    [[nodiscard]] const ReadingOptions& options() const { return options_; }
    // As the options named it. Only tests can be kept as bytes, so options() then has no encoding.
    [[nodiscard]] const std::string& test_encoding() const { return test_encoding_; }
    // The bytes as UTF-8, from the encoding that their mark or else the options name. Empty when they are not in it.
    [[nodiscard]] std::optional<std::string> decoded(std::string_view bytes) const;

    // A copy from anywhere in the source, or else the one that the options name.
    [[nodiscard]] const std::optional<std::filesystem::path>& testlib();

    // A path in the staging folder where nothing is yet.
    [[nodiscard]] std::filesystem::path new_path();
    [[nodiscard]] std::filesystem::path stage(std::string_view bytes);

    // Each problem of a bank may visit as many files as one that comes alone.
    void start_problem() { visits_ = 0; }
    // Each throws Refused once its total passes the limit.
    void count_visit();
    void count_staged_file();
    void count_staged_bytes(std::size_t count);

private:
    std::filesystem::path source_;
    std::filesystem::path staging_;
    ReadingOptions options_;
    std::string test_encoding_;
    bool testlib_sought_ = false;
    std::size_t paths_ = 0;
    std::size_t visits_ = 0;
    std::size_t staged_files_ = 0;
    ByteSize staged_;
};

// A new file that counts against the workspace's limits. Throws std::system_error when the disk fails.
class StagedFile {
public:
    StagedFile(Workspace& workspace, std::filesystem::path path);
    explicit StagedFile(Workspace& workspace) : StagedFile{workspace, workspace.new_path()} {}

    void write(std::string_view bytes);
    std::filesystem::path close();

private:
    void check() const;

    Workspace* workspace_;
    std::filesystem::path path_;
    std::ofstream stream_;
};

// Passes a file to `take` piece by piece, for as long as that returns true.
void scan_file(const std::filesystem::path& path, const std::function<bool(std::string_view)>& take);

// Enough of a file to tell what it is.
[[nodiscard]] std::string first_bytes(const std::filesystem::path& path);

}  // namespace gavel::problems
