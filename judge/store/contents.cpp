#include "judge/store/contents.hpp"

#include <algorithm>
#include <memory>
#include <optional>
#include <stdexcept>

namespace gavel::store {
namespace {

constexpr ByteSize transaction_size = mib(16);
constexpr std::chrono::hours unused_grace{24};

// Writes in transactions of bounded size.
class ContentWriter {
public:
    explicit ContentWriter(Database& db) : db_{db} {}

    void put(const std::filesystem::path& file, const Hash& hash, Time now) {
        open();
        db_.execute("INSERT INTO contents VALUES (?1, NULL, ?2) ON CONFLICT DO UPDATE SET stored_at = ?2", hash, now);
        if (has_content(db_, hash)) {
            return;
        }
        ByteSize position;
        read_chunks(file, [&](std::string_view chunk) {
            open();
            db_.execute("REPLACE INTO chunks VALUES (?, ?, ?)", hash, position, Bytes{chunk});
            position.bytes += chunk.size();
            pending_.bytes += chunk.size();
            if (pending_ >= transaction_size) {
                flush();
            }
        });
        open();
        db_.execute("UPDATE contents SET size = ? WHERE hash = ?", position, hash);
    }

    void flush() {
        if (transaction_) {
            transaction_->commit();
            transaction_.reset();
            pending_ = {};
        }
    }

private:
    void open() {
        if (!transaction_) {
            transaction_ = std::make_unique<Transaction>(db_);
        }
    }

    Database& db_;
    std::unique_ptr<Transaction> transaction_;
    ByteSize pending_;
};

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
    ContentWriter writer{db};
    for (std::size_t i = 0; i < files.size(); ++i) {
        writer.put(files[i], hashes[i], now);
    }
    writer.flush();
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
        "stored_at < ?1 AND NOT EXISTS (SELECT 1 FROM problem_files WHERE hash = contents.hash) "
        "AND NOT EXISTS (SELECT 1 FROM tests WHERE input = contents.hash) "
        "AND NOT EXISTS (SELECT 1 FROM tests WHERE answer = contents.hash)";
    const Time cutoff = now - unused_grace;
    for (const Hash& hash : db.all(column<Hash>, "SELECT hash FROM contents WHERE " + unused, cutoff)) {
        db.execute("DELETE FROM contents WHERE hash = ?2 AND " + unused, cutoff, hash);
    }
}

}  // namespace gavel::store
