// A bounded store of folders, each named by a hash of all that it depends on. Any number of threads and processes
// may share one, and it may be deleted at any time: what was being judged then is judged again.
#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "judge/model/hash.hpp"
#include "support/byte_size.hpp"
#include "support/fd.hpp"
#include "support/files.hpp"

namespace gavel::pipeline {

// Different lists give different keys, however their parts are split.
[[nodiscard]] Hash key_of(const std::vector<std::string>& parts);

// The bytes of files, by their paths within a folder.
using NamedFiles = std::map<std::string, std::string>;

[[nodiscard]] Hash key_of_files(const NamedFiles& files);

// Whatever was found out meanwhile is void, and nobody is at fault.
struct CacheDeleted : std::runtime_error {
    CacheDeleted() : std::runtime_error{"the cache was deleted while it was in use"} {}
};

class Cache {
public:
    // No one evicts the folder while this lives.
    struct Entry {
        std::filesystem::path path;
        Fd pin;

        [[nodiscard]] bool is_whole() const;
    };
    // Fills an empty folder, and says whether it is worth keeping.
    using Fill = std::function<bool(const std::filesystem::path&)>;

    struct Usage {
        ByteSize size;
        ByteSize bound;  // The limit, or less on a small disk: the cache takes no more than it leaves free.
    };

    Cache(const std::filesystem::path& root, ByteSize limit);

    [[nodiscard]] Usage usage() const;
    // Goes back within the bound, which falls when something else fills the disk.
    void trim() const;

    [[nodiscard]] std::optional<Entry> find(const Hash& key) const;
    // Of those who want the same key at once, one fills it and the others wait. Empty when `fill` declines.
    [[nodiscard]] std::optional<Entry> find_or_make(const Hash& key, const Fill& fill) const;
    // Does nothing when the entry exists or someone else is making it.
    void make_unless_busy(const Hash& key, const Fill& fill) const;

    // For temporary files, on the cache's disk, since /tmp may be memory. It may outlive this object.
    [[nodiscard]] TemporaryDirectory workspace() const;

    // Throws CacheDeleted, in place of the work's result or exception, if the cache is deleted while the work runs.
    // Work that fails on a full disk empties the cache, so that its next try has all the room there is.
    void unless_deleted(const std::function<void()>& work) const;

private:
    [[nodiscard]] Fd open_locks() const;
    [[nodiscard]] std::filesystem::path own_folder() const;
    [[nodiscard]] std::optional<Entry> make(const Hash& key, const Fill& fill) const;
    void account_for(std::uint64_t bytes) const;
    [[nodiscard]] ByteSize bound_at(std::uint64_t size) const;
    void evict(const Fd& locks, std::optional<ByteSize> target = {}) const;
    bool remove_unless_pinned(const std::filesystem::path& folder) const;

    std::filesystem::path root_;
    ByteSize limit_;
};

// Lets the sandbox, which may run as another user, read and execute a file or a folder's content, whatever the umask.
void share_with_sandbox(const std::filesystem::path& path);
// Writes the files into the folder, and shares that.
void lay_out(const NamedFiles& files, const std::filesystem::path& folder);

}  // namespace gavel::pipeline
