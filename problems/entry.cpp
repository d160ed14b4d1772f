#include "problems/entry.hpp"

#include <algorithm>
#include <system_error>
#include <utility>

#include "problems/limits.hpp"
#include "problems/strings.hpp"

namespace gavel::problems {

namespace fs = std::filesystem;

bool is_junk(std::string_view name) {
    return name.starts_with('.') || name.ends_with('~') || name == "__MACOSX" || name == "__pycache__" ||
           name == "Thumbs.db" || name == "desktop.ini" || name == "Icon\r";
}

void refuse_utf16(std::string_view start, std::string_view where) {
    if (start.starts_with("\xff\xfe") || start.starts_with("\xfe\xff")) {
        throw bad_input("{} is saved as UTF-16: save it as UTF-8", where);
    }
}

Entry::Entry(Workspace& workspace, const fs::path& path, std::string name)
    : workspace_{&workspace},
      top_{std::make_shared<const fs::path>(fs::canonical(path))},
      path_{*top_},
      name_{std::move(name)},
      is_folder_{fs::is_directory(path_)} {
    if (!is_folder_ && !fs::is_regular_file(path_)) {
        fault_ = "is neither a file nor a folder";
    }
}

Entry Entry::as_package() const {
    Entry top = *this;
    top.where_.clear();
    return top;
}

const fs::path& Entry::path() const {
    if (!fault_.empty()) {
        throw bad_input("{} {}", where(), fault_);
    }
    return path_;
}

const fs::path& Entry::file() const {
    if (is_folder_) {
        throw bad_input("{} is a folder, where a file is expected", where());
    }
    return path();
}

std::optional<Entry> Entry::child(const std::string& name) const {
    workspace_->count_visit();
    Entry entry = *this;
    entry.path_ = path() / name;
    entry.name_ = name;
    entry.where_ = where_.empty() ? name : where_ + "/" + name;
    std::error_code error;
    fs::file_status status = fs::symlink_status(entry.path_, error);
    if (!fs::exists(status)) {
        return std::nullopt;
    }
    if (++entry.depth_ > limits::folder_depth) {
        throw bad_input("{} is more than {} folders deep", entry.where_, limits::folder_depth);
    }
    if (fs::is_symlink(status)) {
        entry.path_ = fs::canonical(entry.path_, error);
        status = fs::status(entry.path_, error);
        if (error) {
            entry.fault_ = "is a link to nothing";
        } else if (std::ranges::mismatch(*top_, entry.path_).in1 != top_->end()) {
            entry.fault_ = "is a link that leaves the package";
        }
    }
    if (entry.fault_.empty() && !fs::is_directory(status) && !fs::is_regular_file(status)) {
        entry.fault_ = "is neither a file nor a folder";
    }
    if (!is_printable(name)) {
        entry.fault_ = "has a name that is not plain UTF-8 text";
    }
    entry.is_folder_ = fs::is_directory(status);
    return entry;
}

std::optional<Entry> Entry::find(std::string_view relative) const {
    std::optional<Entry> entry = *this;
    for (const auto& part : fs::path{relative}.lexically_normal()) {
        if (part == ".." || part.is_absolute() || part.native().find('\0') != std::string::npos) {
            throw bad_input("the path {} leaves the package", relative);
        }
        if (entry && !part.empty() && part != ".") {
            entry = entry->child(part);
        }
    }
    return entry;
}

Entry Entry::get(std::string_view relative) const {
    auto entry = find(relative);
    if (!entry) {
        throw bad_input("{}{}{} is missing", where_, where_.empty() ? "" : "/", relative);
    }
    return std::move(*entry);
}

std::vector<Entry> Entry::children() const {
    std::vector<Entry> entries;
    if (!fs::is_directory(path())) {
        return entries;
    }
    for (const auto& item : fs::directory_iterator{path_}) {
        const std::string name = item.path().filename();
        if (auto entry = is_junk(name) ? std::nullopt : child(name)) {
            entries.push_back(std::move(*entry));
        }
        if (entries.size() > limits::entries) {
            throw bad_input("{} holds more than {} files", where(), limits::entries);
        }
    }
    std::ranges::sort(entries, {}, &Entry::name);
    return entries;
}

std::vector<Entry> Entry::children_of(std::string_view relative) const {
    const auto folder = find(relative);
    return folder ? folder->children() : std::vector<Entry>{};
}

std::map<std::string, Entry> Entry::files() const {
    if (!is_folder_) {
        return {{name_, *this}};
    }
    std::map<std::string, Entry> found;
    std::vector<Entry> folders{*this};
    while (!folders.empty()) {
        const std::vector<Entry> entries = folders.back().children();
        folders.pop_back();
        for (const Entry& entry : entries) {
            if (entry.is_folder_) {
                folders.push_back(entry);
            } else {
                found.emplace(entry.where_.substr(where_.empty() ? 0 : where_.size() + 1), entry);
            }
        }
        if (found.size() > limits::entries) {
            throw bad_input("{} holds more than {} files", where(), limits::entries);
        }
    }
    return found;
}

std::string Entry::bytes(ByteSize limit) const {
    std::string content;
    scan_file(file(), [&](std::string_view piece) {
        if (content.append(piece).size() > limit.bytes) {
            throw bad_input("{} is larger than {} MiB", where(), limit.in_mib());
        }
        return true;
    });
    return content;
}

std::string Entry::text(ByteSize limit) const {
    return clean_text(bytes(limit), where());
}

std::string clean_text(std::string_view bytes, std::string_view where) {
    refuse_utf16(bytes, where);
    if (!is_utf8(bytes)) {
        throw bad_input("{} is not UTF-8 text: save it as UTF-8", where);
    }
    bytes.remove_prefix(bytes.starts_with(byte_order_mark) ? byte_order_mark.size() : 0);
    return replaced(replaced(bytes, "\r\n", "\n"), "\r", "\n");
}

}  // namespace gavel::problems
