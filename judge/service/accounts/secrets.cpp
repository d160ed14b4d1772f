#include "judge/service/accounts/secrets.hpp"

#include <sodium.h>

#include <array>
#include <stdexcept>

namespace gavel::service {
namespace {

void start_sodium() {
    if (sodium_init() < 0) {
        throw std::runtime_error{"libsodium cannot start"};
    }
}

std::string random_text(std::string_view alphabet, std::size_t length) {
    start_sodium();
    std::string text(length, ' ');
    for (char& c : text) {
        c = alphabet[randombytes_uniform(static_cast<std::uint32_t>(alphabet.size()))];
    }
    return text;
}

}  // namespace

std::string random_token() {
    start_sodium();
    // In one draw, since each is a system call and every page needs a token.
    std::array<unsigned char, 32> bits{};
    randombytes_buf(bits.data(), bits.size());
    std::array<char, 2 * bits.size() + 1> hex{};
    return sodium_bin2hex(hex.data(), hex.size(), bits.data(), bits.size());
}

std::string random_password() {
    return random_text("abcdefghjkmnpqrstuvwxyz23456789", 12);
}

std::string random_class_code() {
    return random_text("ABCDEFGHJKMNPQRSTUVWXYZ23456789", 8);
}

std::string hash_password(App& app, std::string_view password) {
    start_sodium();
    const std::lock_guard turn{app.password_hashes};
    std::array<char, crypto_pwhash_STRBYTES> hash{};
    if (crypto_pwhash_str_alg(hash.data(), password.data(), password.size(), crypto_pwhash_OPSLIMIT_INTERACTIVE,
                              crypto_pwhash_MEMLIMIT_INTERACTIVE, crypto_pwhash_ALG_ARGON2ID13) != 0) {
        throw std::runtime_error{"not enough memory to hash a password"};
    }
    return hash.data();
}

bool password_matches(App& app, const std::string& hash, std::string_view password) {
    start_sodium();
    const std::lock_guard turn{app.password_hashes};
    return crypto_pwhash_str_verify(hash.c_str(), password.data(), password.size()) == 0;
}

}  // namespace gavel::service
