#include "sandbox/helper/root.hpp"

#include <fmt/core.h>
#include <sched.h>
#include <sys/stat.h>
#include <sys/syscall.h>

#include <algorithm>
#include <fstream>
#include <set>
#include <string>
#include <vector>

#include "sandbox/helper/mounts.hpp"
#include "sandbox/helper/toolchain.hpp"
#include "sandbox/system.hpp"

namespace gavel::sandbox {
namespace {

namespace fs = std::filesystem;

using Trees = std::map<fs::path, Fd>;  // By where they go, so parents come first.

constexpr int scratch_files = 4096;

bool within(const fs::path& path, const fs::path& folder) {
    return std::ranges::mismatch(folder, path).in1 == folder.end();
}

std::set<fs::path> visible_paths(const Setup& setup) {
    std::set<fs::path> paths;
    for (const auto& group : {toolchain_paths(), setup.visible}) {
        for (const fs::path& path : group) {
            if (std::error_code unreachable; fs::exists(path, unreachable)) {
                paths.insert((path / "").lexically_normal().parent_path());
            }
        }
    }
    return paths;
}

Trees copy_devices(bool memory_is_sampled) {
    constexpr unsigned attributes = MOUNT_ATTR_RDONLY | MOUNT_ATTR_NOSUID | MOUNT_ATTR_NOEXEC;
    Trees devices;
    for (const char* device : {"/dev/null", "/dev/random", "/dev/urandom"}) {
        devices[device] = copy_tree(device, attributes);
    }
    // A shared mapping of /dev/zero is memory that sampling misses. /dev/full reads the same and cannot be mapped.
    devices["/dev/zero"] = copy_tree(memory_is_sampled ? "/dev/full" : "/dev/zero", attributes);
    return devices;
}

void switch_to_empty_root() {
    attach(new_file_system("tmpfs", {{"mode", "755"}}), "/dev");
    must(::chdir("/dev"), "enter the new root");
    must(::syscall(SYS_pivot_root, ".", "."), "switch to the new root");
    must(::umount2(".", MNT_DETACH), "detach the host's root");
    must(::chdir("/"), "enter the new root");
}

void furnish_root() {
    for (const char* folder : {"/box", "/dev/shm", "/etc", "/in", "/proc", "/tmp"}) {
        fs::create_directories(folder);
    }
    for (const char* name : {"bin", "lib", "lib64"}) {
        fs::create_directories(fs::path{"usr"} / name);
        fs::create_symlink(fs::path{"usr"} / name, name);
    }
    fs::create_symlink("/proc/self/fd", "/dev/fd");
    fs::create_symlink("/proc/self/fd/0", "/dev/stdin");
    fs::create_symlink("/proc/self/fd/1", "/dev/stdout");
    fs::create_symlink("/proc/self/fd/2", "/dev/stderr");
    must(::mknod(input_mount_point, S_IFREG, 0), "create", input_mount_point);
    std::ofstream{"/etc/passwd"} << fmt::format("sandbox:x:{0}:{0}::{1}:/bin/sh\n", sandbox_id, scratch_directory);
    std::ofstream{"/etc/group"} << fmt::format("sandbox:x:{}:\n", sandbox_id);
}

bool already_shown(const Fd& tree, const fs::path& path) {
    struct stat wanted{};
    struct stat shown{};
    return ::fstat(tree.get(), &wanted) == 0 && ::stat(path.c_str(), &shown) == 0 && wanted.st_dev == shown.st_dev &&
           wanted.st_ino == shown.st_ino;
}

Fd own_mount_namespace() {
    return open_path("/proc/self/ns/mnt", O_RDONLY);
}

// Mounts a new folder of the run's tmpfs, which is the working directory, on the target.
void lay_folder(const std::string& name, const fs::path& target, mode_t mode) {
    must(::mkdir(name.c_str(), 0), "create a folder for", target.native());
    must(::chmod(name.c_str(), mode), "open up", target.native());
    must(::mount(name.c_str(), target.c_str(), nullptr, MS_BIND, nullptr), "mount on", target.native());
}

}  // namespace

Root::Root(const Preparation& preparation)
    : layers_{{scratch_directory, Layer::writable}, {"/tmp", Layer::writable}, {"/dev/shm", Layer::writable}} {
    const std::set<fs::path> visible = visible_paths(preparation.setup);
    for (const fs::path& path : visible) {
        const fs::path source = fs::canonical(path);
        for (const fs::path& secret : preparation.setup.hidden) {
            if (within(secret, source)) {
                layers_[secret == source ? path : path / secret.lexically_relative(source)] = Layer::hidden;
            }
        }
    }
    Trees trees = copy_devices(preparation.cgroups.memory.empty());
    for (const fs::path& path : visible) {
        if (std::ranges::any_of(layers_, [&](const auto& layer) { return within(path.parent_path(), layer.first); })) {
            layers_.emplace(path, Layer::visible);
        } else {
            trees[path] = copy_tree(path);
        }
    }

    const Fd host_view = own_mount_namespace();
    must(::unshare(CLONE_NEWNS), "create a mount namespace");
    namespace_ = own_mount_namespace();
    switch_to_empty_root();
    furnish_root();
    for (const auto& [path, tree] : trees) {
        if (!already_shown(tree, path)) {
            attach(tree, fs::weakly_canonical(path));
        }
    }
    make_read_only("/");
    must(::setns(host_view.get(), CLONE_NEWNS), "return to the host's mounts");
}

void Root::enter(const Job& job) const {
    // These need the host in view.
    const Fd processes = new_process_view();
    Trees own;
    for (std::size_t i = 0; i < job.mount_sources.size(); ++i) {
        own[fs::path{"/in"} / job.mount_names.at(i)] = copy_tree(job.mount_sources[i]);
    }
    if (!job.input_file.empty()) {
        own[input_mount_point] = copy_tree(job.input_file);
    }
    Trees visible;
    for (const auto& [path, layer] : layers_) {
        if (layer == Layer::visible && fs::exists(path)) {
            visible[path] = copy_tree(path);
        }
    }

    must(::setns(namespace_.get(), CLONE_NEWNS), "enter the sandbox's root");
    must(::unshare(CLONE_NEWNS), "create a mount namespace");
    attach(processes, "/proc");

    // One tmpfs backs every writable folder, so one size limits them all. To tmpfs, a size of 0 is no limit.
    const Fd scratch =
        new_file_system("tmpfs", {{"size", std::to_string(std::max<std::uint64_t>(job.limits.scratch.bytes, 1))},
                                  {"nr_inodes", std::to_string(scratch_files)}});
    attach(scratch, "/in");
    must(::chdir("/in"), "enter the scratch space");
    std::vector<fs::path> sealed{"/in"};
    for (int number = 0; const auto& [path, layer] : layers_) {
        const std::string name = std::to_string(number++);
        if (layer == Layer::writable) {
            lay_folder(name, path, 0777);
        } else if (visible.contains(path)) {
            attach(visible[path], path);
        } else if (fs::is_directory(path)) {
            lay_folder(name, path, 0755);
            sealed.push_back(path);
        } else if (fs::exists(path)) {
            attach(copy_tree("/dev/null"), path);  // A device on an inert mount cannot be opened.
        }
    }
    lay_folder("in", "/in", 0755);
    for (const auto& [path, tree] : own) {
        attach(tree, path);
    }
    std::ranges::for_each(sealed, make_read_only);
    must(::chdir(std::string{scratch_directory}.c_str()), "enter", scratch_directory);
    if (!job.input_name.empty()) {
        must(::symlink(fs::path{input_mount_point}.c_str(), job.input_name.c_str()), "name the input", job.input_name);
    }
}

}  // namespace gavel::sandbox
