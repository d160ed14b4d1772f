#include "judge/model/hash.hpp"

#include <sodium.h>

#include <array>
#include <stdexcept>

#include "support/files.hpp"

namespace gavel {
namespace {

class Hasher {
public:
    Hasher() {
        // Initialising picks the implementation for this processor.
        static const int status = sodium_init();
        if (status < 0) {
            throw std::runtime_error{"libsodium cannot start"};
        }
        crypto_generichash_init(&state_, nullptr, 0, crypto_generichash_BYTES);
    }

    void add(std::string_view bytes) {
        crypto_generichash_update(&state_, reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size());
    }

    Hash finish() {
        std::array<unsigned char, crypto_generichash_BYTES> digest{};
        crypto_generichash_final(&state_, digest.data(), digest.size());
        std::array<char, 2 * crypto_generichash_BYTES + 1> hex{};
        return {sodium_bin2hex(hex.data(), hex.size(), digest.data(), digest.size())};
    }

private:
    crypto_generichash_state state_{};
};

}  // namespace

Hash hash_of(std::string_view bytes) {
    Hasher hasher;
    hasher.add(bytes);
    return hasher.finish();
}

Hash hash_of_chunks(const std::function<void(const ChunkSink&)>& produce) {
    Hasher hasher;
    produce([&](std::string_view chunk) { hasher.add(chunk); });
    return hasher.finish();
}

Hash hash_of_file(const std::filesystem::path& path) {
    return hash_of_chunks([&](const ChunkSink& sink) { read_chunks(path, sink); });
}

}  // namespace gavel
