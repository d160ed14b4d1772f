#include "problems/entry.hpp"

#include <algorithm>
#include <system_error>
#include <utility>

#include "problems/limits.hpp"
#include "problems/names.hpp"
#include "support/command_hint.hpp"

namespace gavel::problems {

namespace fs = std::filesystem;

bool is_junk(std::string_view name) {
    return name.starts_with('.') || name.ends_with('~') || name == "__MACOSX" || name == "__pycache__" ||
           name == "Thumbs.db" || name == "desktop.ini" || name == "Icon\r";
}

Entry::Entry(Workspace& workspace, const fs::path& path, const std::string& name)
    : workspace_{&workspace},
      top_{std::make_shared<const fs::path>(fs::canonical(path))},
      path_{*top_},
      name_{workspace.decoded(name).value_or(name)},
      is_folder_{fs::is_directory(path_)} {
    if (!is_folder_ && !fs::is_regular_file(path_)) {
        fault_ = bad_input("{0} is neither a file nor a folder", name_).refusal;
    }
}

Entry Entry::as_package(std::string name) const {
    Entry top = *this;
    top.name_ = std::move(name);
    top.where_.clear();
    return top;
}

const fs::path& Entry::path() const {
    if (fault_) {
        throw Refused{*fault_};
    }
    return path_;
}

const fs::path& Entry::file() const {
    if (is_folder_) {
        throw bad_input("{0} is a folder, where a file is expected", where());
    }
    return path();
}

std::optional<Entry> Entry::child(const std::string& name) const {
    workspace_->count_visit();
    Entry entry = *this;
    entry.path_ = path() / name;
    entry.name_ = workspace_->decoded(name).value_or(name);
    entry.where_ = where_.empty() ? entry.name_ : where_ + "/" + entry.name_;
    std::error_code error;
    fs::file_status status = fs::symlink_status(entry.path_, error);
    if (!fs::exists(status)) {
        return std::nullopt;
    }
    if (++entry.depth_ > limits::folder_depth) {
        throw bad_input("{0} is more than {1} folders deep", entry.where_, limits::folder_depth);
    }
    if (fs::is_symlink(status)) {
        entry.path_ = fs::canonical(entry.path_, error);
        status = fs::status(entry.path_, error);
        if (error) {
            entry.fault_ = bad_input("{0} is a link to nothing", entry.where_).refusal;
        } else if (std::ranges::mismatch(*top_, entry.path_).in1 != top_->end()) {
            entry.fault_ = bad_input("{0} is a link that leaves the package", entry.where_).refusal;
        }
    }
    if (!entry.fault_ && !fs::is_directory(status) && !fs::is_regular_file(status)) {
        entry.fault_ = bad_input("{0} is neither a file nor a folder", entry.where_).refusal;
    }
    if (!is_utf8(entry.name_)) {
        entry.fault_ = bad_input("the name {0} is not UTF-8: name its encoding{1}, such as GBK or Big5", entry.where_,
                                 command_hint("--encoding"))
                           .refusal;
    } else if (!is_printable(entry.name_)) {
        entry.fault_ = bad_input("the name {0} holds a control character", one_line(entry.where_)).refusal;
    }
    entry.is_folder_ = fs::is_directory(status);
    return entry;
}

std::optional<Entry> Entry::child_called(const std::string& name) const {
    auto found = child(name);
    if (!found && !workspace_->options().encoding.empty() && !is_ascii(name)) {
        for (const Entry& entry : children()) {
            found = entry.name_ == name ? entry : found;
        }
    }
    return found;
}

std::optional<Entry> Entry::find(std::string_view relative) const {
    std::optional<Entry> entry = *this;
    for (const auto& part : fs::path{relative}.lexically_normal()) {
        if (part == ".." || part.is_absolute() || part.native().find('\0') != std::string::npos) {
            throw bad_input("the path {0} leaves the package", relative);
        }
        if (entry && !part.empty() && part != ".") {
            entry = entry->child_called(part);
        }
    }
    return entry;
}

Entry Entry::get(std::string_view relative) const {
    auto entry = find(relative);
    if (!entry) {
        throw bad_input("{0} is missing", (fs::path{where_} / relative).string());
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
            throw bad_input("{0} holds more than {1} files", where(), limits::entries);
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
            throw bad_input("{0} holds more than {1} files", where(), limits::entries);
        }
    }
    return found;
}

std::string Entry::bytes(ByteSize limit) const {
    std::string content;
    scan_file(file(), [&](std::string_view piece) {
        if (content.append(piece).size() > limit.bytes) {
            throw bad_input("{0} is larger than {1} MB", where(), limit.in_mib());
        }
        return true;
    });
    return content;
}

std::string Entry::text(ByteSize limit) const {
    return clean_text(bytes(limit), where(), workspace_->options().encoding);
}

std::string clean_text(std::string_view bytes, std::string_view where, const std::string& encoding) {
    const auto text = to_utf8(bytes, is_utf8(bytes) ? "" : encoding);
    if (!text) {
        throw bad_input("{0} is not UTF-8 text: name its encoding{1}, such as GBK or Big5", where,
                        command_hint("--encoding"));
    }
    return replaced(replaced(replaced(*text, "\r\r\n", "\n"), "\r\n", "\n"), "\r", "\n");
}

}  // namespace gavel::problems
