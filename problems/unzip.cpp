#include "problems/unzip.hpp"

#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <climits>
#include <functional>
#include <iterator>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "problems/limits.hpp"
#include "problems/strings.hpp"
#include "problems/zip_archive.hpp"

namespace gavel::problems {
namespace {

struct Member {
    zip_uint64_t index = 0;
    std::filesystem::path path;
    ByteSize size;
    bool is_link = false;
};

bool leaves_top(const std::filesystem::path& path) {
    const auto normal = path.lexically_normal();
    return normal.is_absolute() || (!normal.empty() && *normal.begin() == "..");
}

std::filesystem::path member_path(const char* name) {
    // Some Windows tools write backslashes.
    const std::filesystem::path path = replaced(name, "\\", "/");
    if (path.is_absolute() || std::ranges::find(path, "..") != path.end()) {
        throw bad_input("the path {} leaves the archive", name);
    }
    if (std::distance(path.begin(), path.end()) > limits::folder_depth) {
        throw bad_input("{} is more than {} folders deep", name, limits::folder_depth);
    }
    constexpr std::size_t longest_path = 1024;
    if (path.native().size() > longest_path ||
        std::ranges::any_of(path, [](const auto& part) { return part.native().size() > NAME_MAX; })) {
        throw bad_input("the name {}... is too long", std::string_view{name}.substr(0, 80));
    }
    return path.lexically_normal();
}

// The files to unpack, checked against the limits by what the archive declares, before any is written.
std::vector<Member> list_members(zip_t* archive) {
    const auto count = static_cast<zip_uint64_t>(zip_get_num_entries(archive, 0));
    if (count > limits::entries) {
        throw bad_input("the archive holds more than {} files", limits::entries);
    }
    std::vector<Member> members;
    ByteSize total;
    for (zip_uint64_t index = 0; index < count; ++index) {
        zip_stat_t status;
        zip_uint8_t system = 0;
        zip_uint32_t attributes = 0;
        if (zip_stat_index(archive, index, 0, &status) != 0 ||
            zip_file_get_external_attributes(archive, index, 0, &system, &attributes) != 0) {
            throw bad_input("the archive is damaged: {}", zip_strerror(archive));
        }
        const Member member{
            index, member_path(status.name), {status.size}, system == ZIP_OPSYS_UNIX && S_ISLNK(attributes >> 16)};
        const bool unwanted =
            std::ranges::any_of(member.path, [](const auto& part) { return part == "__MACOSX" || part == ".git"; });
        if (unwanted || !member.path.has_filename() || member.path == ".") {
            continue;
        }
        if (status.encryption_method != ZIP_EM_NONE) {
            throw bad_input("{} is encrypted: unpack the archive with its password first", status.name);
        }
        if (member.size > limits::file_size) {
            throw bad_input("{} unpacks to more than {} MiB", status.name, limits::file_size.in_mib());
        }
        total = total + member.size;
        if (total > limits::source_size) {
            throw bad_input("the archive unpacks to more than {} MiB", limits::source_size.in_mib());
        }
        members.push_back(member);
    }
    return members;
}

// No name may be used twice, nor as both a file and a folder: that is also how a file would be written through a link.
void make_folders(const std::vector<Member>& members, const std::filesystem::path& top, Workspace& workspace) {
    std::set<std::string> files;
    for (const Member& member : members) {
        if (!files.insert(member.path).second) {
            throw bad_input("the archive holds {} twice", member.path.string());
        }
    }
    for (const Member& member : members) {
        std::filesystem::path folder;
        for (const auto& part : member.path.parent_path()) {
            folder /= part;
            if (files.contains(folder)) {
                throw bad_input("the archive holds {} both as a folder and as a file or link", folder.string());
            }
            if (std::filesystem::create_directory(top / folder)) {
                workspace.count_staged_file();
            }
        }
    }
}

void read_member(zip_t* archive, const Member& member, const std::function<void(std::string_view)>& take) {
    const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file{zip_fopen_index(archive, member.index, 0),
                                                                  zip_fclose};
    if (!file) {
        throw bad_input("cannot unpack {}: {}", member.path.string(), zip_strerror(archive));
    }
    std::array<char, 64 * 1024> piece;
    ByteSize done;
    while (const zip_int64_t count = zip_fread(file.get(), piece.data(), piece.size())) {
        if (count < 0) {
            throw bad_input("cannot unpack {}: {}", member.path.string(), zip_file_strerror(file.get()));
        }
        done.bytes += static_cast<std::uint64_t>(count);
        if (done > member.size) {
            throw bad_input("{} is larger than the archive says", member.path.string());
        }
        take({piece.data(), static_cast<std::size_t>(count)});
    }
}

void make_link(zip_t* archive, const Member& member, const std::filesystem::path& top) {
    std::string target;
    if (member.size.bytes < PATH_MAX) {
        read_member(archive, member, [&](std::string_view piece) { target += piece; });
    }
    if (target.empty() || target.find('\0') != std::string::npos || leaves_top(member.path.parent_path() / target)) {
        throw bad_input("{} is a link that leaves the package", member.path.string());
    }
    // A chain of links can still lead out; Entry resolves each before use.
    std::filesystem::create_symlink(target, top / member.path);
}

}  // namespace

Entry unzip(const Entry& archive) {
    const ZipArchive zip = open_zip(archive.file(), ZIP_RDONLY, archive.where());
    const std::vector<Member> members = list_members(zip.get());

    Workspace& workspace = archive.workspace();
    const std::filesystem::path top = workspace.new_path();
    std::filesystem::create_directory(top);
    make_folders(members, top, workspace);
    for (const Member& member : members) {
        if (member.is_link) {
            workspace.count_staged_file();
            make_link(zip.get(), member, top);
        } else {
            StagedFile file{workspace, top / member.path};
            read_member(zip.get(), member, [&](std::string_view piece) { file.write(piece); });
            file.close();
        }
    }
    return {workspace, top, without_extension(archive.name())};
}

}  // namespace gavel::problems
