#include "judge/store/contents.hpp"

#include <algorithm>
#include <optional>
#include <stdexcept>

#include "judge/store/long_write.hpp"

namespace gavel::store {
namespace {

constexpr std::chrono::hours unused_grace{24};

void put_content(Database& db, LongWrite& write, const std::filesystem::path& file, const Hash& hash, Time now) {
    write.step();
    db.execute("INSERT INTO contents VALUES (?1, NULL, ?2) ON CONFLICT DO UPDATE SET stored_at = ?2", hash, now);
    if (has_content(db, hash)) {
        return;
    }
    ByteSize position;
    read_chunks(file, [&](std::string_view chunk) {
        write.step();
        db.execute("REPLACE INTO chunks VALUES (?, ?, ?)", hash, position, Bytes{chunk});
        position.bytes += chunk.size();
    });
    db.execute("UPDATE contents SET size = ? WHERE hash = ?", position, hash);
}

std::optional<ByteSize> size_if_complete(Database& db, const Hash& hash) {
    return db.first(column<ByteSize>, "SELECT size FROM contents WHERE hash = ? AND size IS NOT NULL", hash);
}

// The rest of the chunk that holds `offset`.
std::string bytes_at(Database& db, const Hash& hash, ByteSize offset) {
    auto bytes = db.first(column<std::string>,
                          "SELECT substr(bytes, ?2 - position + 1) FROM chunks WHERE hash = ?1 AND position <= ?2 "
                          "ORDER BY position DESC LIMIT 1",
                          hash, offset);
    if (!bytes || bytes->empty()) {
        throw std::runtime_error{"the database lacks part of the content " + hash.hex};
    }
    return std::move(*bytes);
}

}  // namespace

std::vector<Hash> put_contents(Database& db, std::span<const std::filesystem::path> files, Time now) {
    std::vector<Hash> hashes;
    std::ranges::transform(files, std::back_inserter(hashes), hash_of_file);
    LongWrite write{db};
    for (std::size_t i = 0; i < files.size(); ++i) {
        put_content(db, write, files[i], hashes[i], now);
    }
    write.finish();
    return hashes;
}

bool has_content(Database& db, const Hash& hash) {
    return size_if_complete(db, hash).has_value();
}

ByteSize content_size(Database& db, const Hash& hash) {
    if (const auto size = size_if_complete(db, hash)) {
        return *size;
    }
    throw std::runtime_error{"the database lacks the content " + hash.hex};
}

std::string read_content(Database& db, const Hash& hash, ByteSize length, ByteSize offset) {
    const ByteSize size = content_size(db, hash);
    const std::uint64_t wanted = offset < size ? std::min(length.bytes, size.bytes - offset.bytes) : 0;
    std::string bytes;
    while (bytes.size() < wanted) {
        bytes.append(bytes_at(db, hash, offset + ByteSize{bytes.size()}), 0, wanted - bytes.size());
    }
    return bytes;
}

// A query for each chunk, so that a slow sink holds no snapshot open.
void stream_content(Database& db, const Hash& hash, const ChunkSink& sink) {
    const ByteSize size = content_size(db, hash);
    for (ByteSize offset; offset < size;) {
        const std::string bytes = bytes_at(db, hash, offset);
        sink(bytes);
        offset.bytes += bytes.size();
    }
}

void delete_unused_contents(Database& db, Time now) {
    const std::string unused =
        "FROM contents WHERE stored_at < ?1 AND NOT EXISTS (SELECT 1 FROM problem_contents WHERE hash = contents.hash)";
    const Time cutoff = now - unused_grace;
    LongWrite write{db};
    for (const Hash& hash : db.all(column<Hash>, "SELECT hash " + unused, cutoff)) {
        // An import may store it again between two steps. It then finds the content incomplete, and writes all of it.
        for (write.step(); db.query("SELECT 1 " + unused + " AND hash = ?2", cutoff, hash).next(); write.step()) {
            db.execute("UPDATE contents SET size = NULL WHERE hash = ?", hash);
            if (db.execute("DELETE FROM chunks WHERE rowid IN (SELECT rowid FROM chunks WHERE hash = ? LIMIT 8)",
                           hash) == 0) {
                db.execute("DELETE FROM contents WHERE hash = ?", hash);
            }
        }
    }
    write.finish();
}

}  // namespace gavel::store
