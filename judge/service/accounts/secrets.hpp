// Passwords and random secrets.
#pragma once

#include <string>
#include <string_view>

#include "judge/service/app.hpp"

namespace gavel::service {

// 256 random bits in hexadecimal.
[[nodiscard]] std::string random_token();
// Easy to type from a slip of paper or a projector: no letters that look alike.
[[nodiscard]] std::string random_password();
[[nodiscard]] std::string random_class_code();

// Argon2id. Both wait while the configured number of hashes is under way.
[[nodiscard]] std::string hash_password(App& app, std::string_view password);
[[nodiscard]] bool password_matches(App& app, const std::string& hash, std::string_view password);

}  // namespace gavel::service
