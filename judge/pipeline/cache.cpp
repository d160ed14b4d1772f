#include "judge/pipeline/cache.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>

#include <algorithm>
#include <map>
#include <mutex>
#include <random>
#include <system_error>
#include <thread>
#include <tuple>

#include "support/disk.hpp"

namespace gavel::pipeline {
namespace {

namespace fs = std::filesystem;

// All locks are on single bytes of one file, so none has to be created or cleaned up, and they die with their holder.
// Byte 0 guards the file's content, a running total of the cache's size. Each key has two bytes of its own.
constexpr off_t total_byte = 0;

off_t pin_byte(const std::string& key) {
    return 2 + 2 * static_cast<off_t>(std::strtoull(key.substr(0, 15).c_str(), nullptr, 16));
}

off_t maker_byte(const std::string& key) {
    return pin_byte(key) + 1;
}

enum class Wait { no, yes };

bool lock_byte(const Fd& file, off_t byte, short type, Wait wait) {
    struct flock range{.l_type = type, .l_whence = SEEK_SET, .l_start = byte, .l_len = 1};
    if (TEMP_FAILURE_RETRY(::fcntl(file.get(), wait == Wait::yes ? F_OFD_SETLKW : F_OFD_SETLK, &range)) == 0) {
        return true;
    }
    if (errno != EAGAIN) {
        throw std::system_error{errno, std::generic_category(), "cannot lock the cache"};
    }
    return false;
}

// What the entry takes on disk, roughly. Zero when it cannot be read.
std::uint64_t size_of_entry(const fs::path& entry) {
    constexpr std::uint64_t block = 4096;
    std::uint64_t bytes = block;
    std::error_code error;
    for (fs::recursive_directory_iterator item{entry, error}, end; !error && item != end; item.increment(error)) {
        if (!item->is_symlink(error)) {
            bytes += block + (item->is_regular_file(error) ? item->file_size(error) : 0);
        }
    }
    return error ? 0 : bytes;
}

// Takes the lock on it, for as long as the file is open. Empty in a new cache.
std::optional<std::uint64_t> read_total(const Fd& locks) {
    lock_byte(locks, total_byte, F_WRLCK, Wait::yes);
    std::uint64_t total = 0;
    return ::pread(locks.get(), &total, sizeof total, 0) == sizeof total ? std::optional{total} : std::nullopt;
}

void write_total(const Fd& locks, std::uint64_t total) {
    if (::pwrite(locks.get(), &total, sizeof total, 0) < 0) {
        throw std::system_error{errno, std::generic_category(), "cannot write to the cache"};
    }
}

}  // namespace

// Entries are not synced to disk, so a power cut can leave files short. Each records its size, in a link, to show that.
bool Cache::Entry::is_whole() const {
    std::error_code error;
    const fs::path recorded = fs::read_symlink(path / "size", error);
    return !error && recorded == std::to_string(size_of_entry(path));
}

Hash key_of(const std::vector<std::string>& parts) {
    std::string text;
    for (const std::string& part : parts) {
        text += fmt::format("{}:{}", part.size(), part);
    }
    return hash_of(text);
}

Hash key_of_files(const NamedFiles& files) {
    std::vector<std::string> parts;
    for (const auto& [name, bytes] : files) {
        parts.insert(parts.end(), {name, hash_of(bytes).hex});
    }
    return key_of(parts);
}

Cache::Cache(const fs::path& root, ByteSize limit) : root_{fs::absolute(root)}, limit_{limit} {}

Fd Cache::open_locks() const {
    const fs::path path = root_ / "locks";
    Fd file{::open(path.c_str(), O_RDWR | O_CLOEXEC)};
    if (!file) {
        create_private_directory(root_);
        file = Fd{::open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600)};
    }
    if (!file) {
        const int error = errno;
        throw std::system_error{error, std::generic_category(), "cannot open " + path.string()};
    }
    return file;
}

std::optional<Cache::Entry> Cache::find(const Hash& key) const {
    Entry entry{root_ / "entries" / key.hex, open_locks()};
    lock_byte(entry.pin, pin_byte(key.hex), F_RDLCK, Wait::yes);
    if (!entry.is_whole()) {
        return std::nullopt;
    }
    ::utimensat(AT_FDCWD, entry.path.c_str(), nullptr, 0);  // The least recently used go first.
    return entry;
}

std::optional<Cache::Entry> Cache::find_or_make(const Hash& key, const Fill& fill) const {
    if (auto entry = find(key)) {
        return entry;
    }
    const Fd maker = open_locks();
    lock_byte(maker, maker_byte(key.hex), F_WRLCK, Wait::yes);
    return make(key, fill);
}

void Cache::make_unless_busy(const Hash& key, const Fill& fill) const {
    const Fd maker = open_locks();
    if (lock_byte(maker, maker_byte(key.hex), F_WRLCK, Wait::no)) {
        std::ignore = make(key, fill);
    }
}

std::optional<Cache::Entry> Cache::make(const Hash& key, const Fill& fill) const {
    if (auto made_meanwhile = find(key)) {
        return made_meanwhile;
    }
    const TemporaryDirectory work = workspace();
    const fs::path draft = work.path() / "entry";
    fs::create_directory(draft);
    if (!fill(draft)) {
        return std::nullopt;
    }
    share_with_sandbox(draft);
    const std::uint64_t bytes = size_of_entry(draft);
    fs::create_symlink(std::to_string(bytes), draft / "size");

    Entry entry{root_ / "entries" / key.hex, open_locks()};
    lock_byte(entry.pin, pin_byte(key.hex), F_RDLCK, Wait::yes);
    fs::create_directory(root_ / "entries");
    fs::remove_all(entry.path);  // A damaged one.
    fs::rename(draft, entry.path);
    account_for(bytes);
    return entry;
}

ByteSize Cache::bound_at(std::uint64_t size) const {
    return std::min(limit_, ByteSize{(size + free_space(root_).bytes) / 2});
}

Cache::Usage Cache::usage() const {
    const std::uint64_t size = read_total(open_locks()).value_or(0);
    return {{size}, bound_at(size)};
}

void Cache::trim() const {
    if (fs::exists(root_ / "entries")) {
        account_for(0);
    }
}

void Cache::account_for(std::uint64_t bytes) const {
    const Fd locks = open_locks();
    const auto before = read_total(locks);
    if (!before || *before + bytes > bound_at(*before + bytes).bytes) {
        evict(locks);
    } else if (bytes > 0) {
        write_total(locks, *before + bytes);
    }
}

// Unless told how much to leave, it frees a quarter of the bound, so that the scan is rare.
void Cache::evict(const Fd& locks, std::optional<ByteSize> target) const {
    lock_byte(locks, total_byte, F_WRLCK, Wait::yes);
    std::vector<std::tuple<fs::file_time_type, fs::path, std::uint64_t>> entries;
    std::uint64_t total = 0;
    std::error_code gone;
    for (const auto& entry : fs::directory_iterator{root_ / "entries", gone}) {
        total += std::get<2>(entries.emplace_back(entry.last_write_time(gone), entry.path(), size_of_entry(entry)));
    }
    std::ranges::sort(entries);
    const std::uint64_t most = target ? target->bytes : bound_at(total).bytes / 4 * 3;
    for (const auto& [used, path, bytes] : entries) {
        if (total <= most) {
            break;
        }
        if (remove_unless_pinned(path)) {
            total -= bytes;
        }
    }
    write_total(locks, total);
}

// Each process pins a work folder of its own, and removes those of processes that have ended or were killed.
fs::path Cache::own_folder() const {
    static std::mutex mutex;
    static std::map<fs::path, Entry> own_by_root;
    const std::scoped_lock lock{mutex};
    Entry& own = own_by_root[root_];
    if (!fs::exists(own.path)) {
        std::random_device random;
        const std::string name = fmt::format("{:08x}{:08x}", random(), random());
        Entry work{root_ / "work" / name, open_locks()};
        lock_byte(work.pin, pin_byte(name), F_RDLCK, Wait::yes);
        create_private_directory(root_);
        fs::create_directories(work.path);
        own = std::move(work);
        for (const auto& folder : fs::directory_iterator{root_ / "work"}) {
            remove_unless_pinned(folder);
        }
    }
    return own.path;
}

TemporaryDirectory Cache::workspace() const {
    return TemporaryDirectory{own_folder()};
}

void Cache::unless_deleted(const std::function<void()>& work) const {
    // Deleting takes its time, and may reach the witness after the file that the work missed.
    constexpr std::chrono::milliseconds time_to_delete{250};
    std::optional<TemporaryDirectory> witness;
    try {
        witness.emplace(own_folder());
        work();
    } catch (const std::exception& error) {
        const auto* system = dynamic_cast<const std::system_error*>(&error);
        if (system != nullptr && is_disk_full(error) && system->code() != std::errc::file_too_large) {
            evict(open_locks(), ByteSize{});
            throw;
        }
        std::this_thread::sleep_for(time_to_delete);
        if (witness ? fs::exists(witness->path())
                    : system == nullptr || system->code() != std::errc::no_such_file_or_directory) {
            throw;
        }
    }
    if (!witness || !fs::exists(witness->path())) {
        throw CacheDeleted{};
    }
}

bool Cache::remove_unless_pinned(const fs::path& folder) const {
    const Fd file = open_locks();
    if (!lock_byte(file, pin_byte(folder.filename()), F_WRLCK, Wait::no)) {
        return false;
    }
    std::error_code error;
    fs::remove_all(folder, error);
    return !error;
}

void share_with_sandbox(const fs::path& path) {
    constexpr auto readable = static_cast<fs::perms>(0755);
    fs::permissions(path, readable);
    if (fs::is_directory(path)) {
        for (const auto& item : fs::recursive_directory_iterator{path}) {
            fs::permissions(item, readable);
        }
    }
}

void lay_out(const NamedFiles& files, const fs::path& folder) {
    for (const auto& [name, bytes] : files) {
        const auto relative = fs::path{name}.lexically_normal();
        if (relative.empty() || relative.is_absolute() || *relative.begin() == "..") {
            throw std::invalid_argument{"a program's file lies outside its folder: " + name};
        }
        fs::create_directories((folder / relative).parent_path());
        write_file(folder / relative, bytes);
    }
    share_with_sandbox(folder);
}

}  // namespace gavel::pipeline
