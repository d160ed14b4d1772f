// Files of any size, stored once under their hashes.
#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "judge/store/database.hpp"
#include "support/files.hpp"

namespace gavel::store {

// Commits in short transactions of its own, so that a large package does not lock submissions out. Call it before
// the transaction that refers to the hashes; until then nothing can see the contents.
[[nodiscard]] std::vector<Hash> put_contents(Database& db, std::span<const std::filesystem::path> files, Time now);

[[nodiscard]] bool has_content(Database& db, const Hash& hash);
// These throw when there is no such content.
[[nodiscard]] ByteSize content_size(Database& db, const Hash& hash);
[[nodiscard]] std::string read_content(Database& db, const Hash& hash, ByteSize length, ByteSize offset);
void stream_content(Database& db, const Hash& hash, const ChunkSink& sink);

// Deletes what no revision has referred to for long enough that no import or judging can still need it.
void delete_unused_contents(Database& db, Time now);

}  // namespace gavel::store
