// A file or folder of a package. Readers reach the disk only through it, so none can follow a link out of the source.
#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "problems/workspace.hpp"
#include "support/byte_size.hpp"

namespace gavel::problems {

// What file managers, editors and version control leave behind.
[[nodiscard]] bool is_junk(std::string_view name);

// Every member throws Refused, naming the file, when a limit is passed or a link leaves the source.
class Entry {
public:
    // The top of a source, under the name that the user knows it by.
    Entry(Workspace& workspace, const std::filesystem::path& path, const std::string& name);

    // This folder as the top of a package: the names below it are given from here.
    [[nodiscard]] Entry as_package(std::string name) const;

    [[nodiscard]] const std::string& name() const { return name_; }
    // The path within the package, for messages and keys.
    [[nodiscard]] const std::string& where() const { return where_.empty() ? name_ : where_; }
    [[nodiscard]] Workspace& workspace() const { return *workspace_; }
    // On disk, with links resolved.
    [[nodiscard]] const std::filesystem::path& path() const;
    // The same, for what has to be a file.
    [[nodiscard]] const std::filesystem::path& file() const;
    [[nodiscard]] bool is_folder() const { return is_folder_; }

    [[nodiscard]] std::optional<Entry> find(std::string_view relative) const;
    [[nodiscard]] Entry get(std::string_view relative) const;
    // Sorted by name, without junk.
    [[nodiscard]] std::vector<Entry> children() const;
    // None when there is no such folder.
    [[nodiscard]] std::vector<Entry> children_of(std::string_view relative) const;
    // Every file below a folder by its relative path, or a file by its own name.
    [[nodiscard]] std::map<std::string, Entry> files() const;

    [[nodiscard]] std::string bytes(ByteSize limit) const;
    // As by clean_text.
    [[nodiscard]] std::string text(ByteSize limit) const;

private:
    // By its name on disk.
    [[nodiscard]] std::optional<Entry> child(const std::string& name) const;
    [[nodiscard]] std::optional<Entry> child_called(const std::string& name) const;

    Workspace* workspace_;
    std::shared_ptr<const std::filesystem::path> top_;
    std::filesystem::path path_;
    std::string name_;
    std::string where_;
    std::optional<Refusal> fault_;  // Why it cannot be used. A stray link matters only to a reader that wants it.
    bool is_folder_ = false;
    int depth_ = 0;
};

// In UTF-8, without a byte-order mark and with Unix line ends. Throws Refused, naming `where`, for bytes that are
// neither UTF-8 nor in `encoding`.
[[nodiscard]] std::string clean_text(std::string_view bytes, std::string_view where, const std::string& encoding = "");

}  // namespace gavel::problems
