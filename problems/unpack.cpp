#include "problems/unpack.hpp"

#include <algorithm>
#include <climits>
#include <iterator>
#include <set>
#include <string>
#include <vector>

#include "problems/limits.hpp"
#include "problems/names.hpp"
#include "support/archive.hpp"
#include "support/archive_check.hpp"

namespace gavel::problems {
namespace {

using MemberKind = ArchiveMember::Kind;

constexpr std::size_t longest_path = 1024;

bool leaves_top(const std::filesystem::path& path) {
    const auto normal = path.lexically_normal();
    return normal.is_absolute() || (!normal.empty() && *normal.begin() == "..");
}

std::filesystem::path member_path(const std::string& name) {
    // Some Windows tools write backslashes. In other encodings than UTF-8, that byte may be half of a character.
    const std::filesystem::path path = is_utf8(name) ? replaced(name, "\\", "/") : name;
    if (path.is_absolute() || std::ranges::find(path, "..") != path.end()) {
        throw bad_input("the path {0} leaves the archive", name);
    }
    if (std::distance(path.begin(), path.end()) > limits::folder_depth) {
        throw bad_input("{0} is more than {1} folders deep", name, limits::folder_depth);
    }
    if (std::ranges::any_of(path, [](const auto& part) { return part.native().size() > NAME_MAX; })) {
        throw bad_input("the name {0}... is too long", name.substr(0, 80));
    }
    return path.lexically_normal();
}

// Checked against the limits by what the archive declares, before anything is written.
std::vector<ArchiveMember> list_members(const Entry& file) {
    auto archive = ArchiveReader::of_file(file.file(), file.where());
    std::vector<ArchiveMember> members;
    ByteSize total;
    while (const auto member = archive.next()) {
        if (members.size() == limits::entries) {
            throw bad_input("{0} holds more than {1} files", file.where(), limits::entries);
        }
        if (member->name.size() > longest_path || member->target.size() > longest_path) {
            throw bad_input("the name {0}... is too long", member->name.substr(0, 80));
        }
        if (member->encrypted) {
            throw bad_input("{0} is encrypted: unpack the archive with its password first", member->name);
        }
        if (member->size > limits::file_size) {
            throw bad_input("{0} unpacks to more than {1} MB", member->name, limits::file_size.in_mib());
        }
        total = total + member->size;
        if (total > limits::source_size) {
            throw bad_input("{0} unpacks to more than {1} MB", file.where(), limits::source_size.in_mib());
        }
        members.push_back(*member);
    }
    return members;
}

// A short name in GBK may be valid UTF-8 by chance, so one name that is not speaks for all.
void decode_names(std::vector<ArchiveMember>& members, const std::string& encoding) {
    if (!encoding.empty() && !std::ranges::all_of(members, is_utf8, &ArchiveMember::name)) {
        for (ArchiveMember& member : members) {
            member.name = to_utf8(member.name, encoding).value_or(member.name);
            member.target = to_utf8(member.target, encoding).value_or(member.target);
        }
    }
}

// Empty for a member that is not unpacked.
std::filesystem::path place_of(const ArchiveMember& member) {
    const std::filesystem::path path = member_path(member.name);
    const bool unwanted =
        member.kind == MemberKind::folder || member.kind == MemberKind::special || !path.has_filename() ||
        std::ranges::any_of(path, [](const auto& part) { return part == "__MACOSX" || part == ".git" || part == "."; });
    return unwanted ? "" : path;
}

// No name may be used twice, nor as both a file and a folder: that is also how a file would be written through a link.
void make_folders(const std::vector<ArchiveMember>& members, const std::filesystem::path& top, Workspace& workspace) {
    std::set<std::string> files;
    for (const ArchiveMember& member : members) {
        if (const auto path = place_of(member); !path.empty() && !files.insert(path).second) {
            throw bad_input("the archive holds {0} twice", path.string());
        }
    }
    for (const std::filesystem::path file : files) {
        std::filesystem::path folder;
        for (const auto& part : file.parent_path()) {
            folder /= part;
            if (files.contains(folder)) {
                throw bad_input("the archive holds {0} both as a folder and as a file or link", folder.string());
            }
            if (std::filesystem::create_directory(top / folder)) {
                workspace.count_staged_file();
            }
        }
    }
}

void make_link(const ArchiveMember& member, const std::filesystem::path& path, const std::filesystem::path& top) {
    // A hard link names its file from the top of the archive.
    const std::filesystem::path target = member.kind == MemberKind::hard_link
                                             ? member_path(member.target).lexically_relative(path.parent_path())
                                             : std::filesystem::path{member.target};
    if (target.empty() || leaves_top(path.parent_path() / target)) {
        throw bad_input("{0} is a link that leaves the package", path.string());
    }
    // A chain of links can still lead out; Entry resolves each before use.
    std::filesystem::create_symlink(target, top / path);
}

void write_member(ArchiveReader& archive, const ArchiveMember& member, StagedFile file) {
    ByteSize done;
    archive.read([&](std::string_view piece) {
        done.bytes += piece.size();
        if (done.bytes > member.size.bytes) {
            throw bad_input("{0} is larger than the archive says", member.name);
        }
        file.write(piece);
    });
    if (done < member.size) {
        throw incomplete_member(member.name);
    }
    file.close();
}

}  // namespace

std::string without_archive_ending(std::string_view name) {
    const std::string lower = lower_case(name);
    for (const std::string_view ending :
         {".zip", ".kpp", ".7z", ".rar", ".tar", ".tgz", ".tar.gz", ".tar.bz2", ".tar.xz", ".tar.zst"}) {
        if (lower.ends_with(ending)) {
            return std::string{name.substr(0, name.size() - ending.size())};
        }
    }
    return std::string{name};
}

Entry unpack(const Entry& archive) {
    Workspace& workspace = archive.workspace();
    std::vector<ArchiveMember> members = list_members(archive);
    constexpr std::uint64_t room_for_headers = limits::entries * kib(4).bytes;
    check_archive_is_whole(archive.file(), archive.where(), limits::source_size + ByteSize{room_for_headers});
    decode_names(members, workspace.options().encoding);

    const std::filesystem::path top = workspace.new_path();
    std::filesystem::create_directory(top);
    make_folders(members, top, workspace);
    auto reader = ArchiveReader::of_file(archive.file(), archive.where());
    for (const ArchiveMember& member : members) {
        const std::filesystem::path path = place_of(member);
        if (!reader.next() || path.empty()) {
            continue;
        }
        if (member.kind == MemberKind::file) {
            write_member(reader, member, {workspace, top / path});
        } else {
            workspace.count_staged_file();
            make_link(member, path, top);
        }
    }
    return {workspace, top, without_archive_ending(archive.name())};
}

}  // namespace gavel::problems
