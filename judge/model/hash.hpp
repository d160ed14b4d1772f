// Names content by its bytes.
#pragma once

#include <boost/describe/class.hpp>

#include <compare>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

#include "support/files.hpp"

namespace gavel {

// BLAKE2b-256 in lower-case hexadecimal.
struct Hash {
    std::string hex;

    friend auto operator<=>(const Hash&, const Hash&) = default;
};
BOOST_DESCRIBE_STRUCT(Hash, (), (hex))

[[nodiscard]] Hash hash_of(std::string_view bytes);
// Of whatever `produce` passes to its sink.
[[nodiscard]] Hash hash_of_chunks(const std::function<void(const ChunkSink&)>& produce);
[[nodiscard]] Hash hash_of_file(const std::filesystem::path& path);

}  // namespace gavel
