// What one reading shares: room for the files that it makes, and its running totals against the limits.
#pragma once

#include <cstddef>
#include <filesystem>
#include <fstream>
#include <functional>
#include <string>
#include <string_view>
#include <utility>

#include "support/byte_size.hpp"

namespace gavel::problems {

class Workspace {
public:
    explicit Workspace(std::filesystem::path staging) : staging_{std::move(staging)} {}

    // A path in the staging folder where nothing is yet.
    [[nodiscard]] std::filesystem::path new_path();
    [[nodiscard]] std::filesystem::path stage(std::string_view bytes);

    // Each throws Refused once its total passes the limit.
    void count_visit();
    void count_staged_file();
    void count_staged_bytes(std::size_t count);

private:
    std::filesystem::path staging_;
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
