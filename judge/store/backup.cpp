#include "judge/store/backup.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <stdexcept>
#include <system_error>

#include "judge/store/contents.hpp"
#include "judge/store/migrations.hpp"
#include "judge/store/options.hpp"
#include "judge/store/unavailable.hpp"
#include "support/fd.hpp"
#include "support/files.hpp"

namespace gavel::store {
namespace {

void sync_to_disk(const std::filesystem::path& path) {
    const Fd file{::open(path.c_str(), O_RDONLY | O_CLOEXEC)};
    if (!file || ::fsync(file.get()) != 0) {
        const int error = errno;
        throw std::system_error{error, std::generic_category(), "cannot write " + path.string()};
    }
}

void rename_on_disk(const std::filesystem::path& from, const std::filesystem::path& to) {
    std::filesystem::rename(from, to);
    sync_to_disk(std::filesystem::absolute(to).parent_path());
}

}  // namespace

void write_backup(Database& db, const std::filesystem::path& file, const std::filesystem::path& staging) {
    const TemporaryDirectory folder{std::filesystem::absolute(staging)};
    const std::filesystem::path copy = folder.path() / "copy";
    try {
        db.execute("VACUUM INTO ?", copy.string());
    } catch (const Unavailable&) {
        throw Unavailable{"cannot write " + file.string() + ": its disk is full or failing"};
    }
    std::filesystem::permissions(copy, std::filesystem::perms::owner_read | std::filesystem::perms::owner_write);
    sync_to_disk(copy);
    rename_on_disk(copy, file);
}

void check_backup(Database& backup) {
    if (format_of(backup) == 0) {
        throw std::runtime_error{"it is empty"};
    }
    if (const auto finding = backup.first(column<std::string>, "PRAGMA integrity_check(1)"); finding != "ok") {
        throw std::runtime_error{"it is damaged: " + finding.value_or("")};
    }
    if (const auto table = backup.first(column<std::string>, "PRAGMA foreign_key_check")) {
        throw std::runtime_error{"it is damaged: rows that " + *table + " refers to are missing"};
    }
    for (const Hash& hash : backup.all(column<Hash>, "SELECT hash FROM contents WHERE size IS NOT NULL")) {
        if (hash_of_chunks([&](const ChunkSink& sink) { stream_content(backup, hash, sink); }) != hash) {
            throw std::runtime_error{"it is damaged: the bytes of a test or another stored file have changed"};
        }
    }
}

bool is_backup_of(Database& db, const std::filesystem::path& file) {
    const auto seed = option(db, "secret_seed");
    try {
        Database other{file};
        return seed && option(other, "secret_seed") == seed;
    } catch (const std::runtime_error&) {
        return false;
    }
}

void move_database(const std::filesystem::path& from, const std::filesystem::path& to) {
    std::error_code absent;
    try {
        // Leaving WAL folds the log into the file, and needs every other connection to be closed.
        Database{from}.run_script("PRAGMA journal_mode = DELETE");
    } catch (const Unavailable&) {
        throw;
    } catch (const std::runtime_error&) {
        std::filesystem::rename(from.string() + "-wal", to.string() + "-wal", absent);
    }
    std::filesystem::remove(from.string() + "-shm", absent);
    rename_on_disk(from, to);
}

}  // namespace gavel::store
