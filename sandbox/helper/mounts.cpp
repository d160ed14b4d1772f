#include "sandbox/helper/mounts.hpp"

#include <sys/stat.h>

#include <cerrno>

#include "sandbox/system.hpp"

namespace gavel::sandbox {

Fd new_file_system(const char* type, std::initializer_list<std::pair<const char*, std::string>> options,
                   unsigned attributes) {
    const Fd context{must(::fsopen(type, FSOPEN_CLOEXEC), "mount", type)};
    for (const auto& [key, value] : options) {
        must(::fsconfig(context.get(), FSCONFIG_SET_STRING, key, value.c_str(), 0), "set the mount option", key);
    }
    must(::fsconfig(context.get(), FSCONFIG_CMD_CREATE, nullptr, nullptr, 0), "mount", type);
    return Fd{must(::fsmount(context.get(), FSMOUNT_CLOEXEC, attributes), "mount", type)};
}

Fd new_process_view() {
    return new_file_system("proc", {{"hidepid", "ptraceable"}, {"subset", "pid"}}, read_only);
}

Fd copy_tree(const std::filesystem::path& path, unsigned attributes) {
    constexpr unsigned flags = OPEN_TREE_CLONE | OPEN_TREE_CLOEXEC | AT_RECURSIVE;
    Fd tree{must(::open_tree(AT_FDCWD, path.c_str(), flags), "mount", path.native())};
    mount_attr change{.attr_set = attributes, .propagation = MS_PRIVATE};
    must(::mount_setattr(tree.get(), "", AT_EMPTY_PATH | AT_RECURSIVE, &change, sizeof change), "restrict the mount of",
         path.native());
    return tree;
}

void attach(const Fd& tree, const std::filesystem::path& target) {
    const auto move = [&] { return ::move_mount(tree.get(), "", AT_FDCWD, target.c_str(), MOVE_MOUNT_F_EMPTY_PATH); };
    if (move() == 0) {
        return;
    }
    if (errno == ENOENT) {
        struct stat source{};
        must(::fstat(tree.get(), &source), "examine the source of", target.native());
        std::filesystem::create_directories(target.parent_path());
        must(S_ISDIR(source.st_mode) ? ::mkdir(target.c_str(), 0755) : ::mknod(target.c_str(), S_IFREG | 0644, 0),
             "create the mount point", target.native());
    }
    must(move(), "mount on", target.native());
}

void make_read_only(const std::filesystem::path& mount_point) {
    mount_attr change{.attr_set = MOUNT_ATTR_RDONLY};
    must(::mount_setattr(AT_FDCWD, mount_point.c_str(), 0, &change, sizeof change), "make read-only",
         mount_point.native());
}

}  // namespace gavel::sandbox
