// What an operator can configure. gavel.toml explains each value and holds its default.
#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "support/byte_size.hpp"

namespace gavel::config {

struct Address {
    std::string host;
    std::uint16_t port = 0;
};

// Reads HOST:PORT, with an IPv6 host in brackets. Throws std::runtime_error.
[[nodiscard]] Address parse_address(std::string_view text);

struct Limits {
    ByteSize source;
    ByteSize outputs;
    ByteSize run_input;
    ByteSize test;
    ByteSize header;
    ByteSize request;
    ByteSize upload;
    int connections = 0;
    int event_streams = 0;
    std::chrono::seconds client_time{};
    int submissions_per_minute = 0;
    int runs_per_minute = 0;
    int failed_logins_per_minute = 0;
    int registrations_per_minute = 0;
    std::chrono::seconds explanation_time{};
    int password_hashes_at_once = 0;
};

struct Backups {
    std::chrono::minutes period{};  // Zero: none are scheduled.
    int keep = 1;
    std::optional<std::filesystem::path> directory;
};

// An empty value is not in use.
struct Nats {
    std::string url;
    std::string name;
    std::chrono::seconds deadline{};
    std::vector<std::string> languages;
    std::filesystem::path credentials_file;
    std::filesystem::path ca_file;
    std::filesystem::path certificate_file;
    std::filesystem::path key_file;
    std::string server_url;
    std::filesystem::path server_ca_file;
};

// Logging in through an OpenID Connect provider.
struct SignIn {
    std::string issuer;
    std::string client_id;
    std::string client_secret;
    std::string site_url;  // Without a slash at its end.
    std::string label;
    std::string account_claim;
    std::vector<std::string> scopes;
    bool student_passwords = true;

    [[nodiscard]] bool is_on() const { return !issuer.empty(); }
};

struct Settings {
    std::filesystem::path data;
    std::filesystem::path cache;
    ByteSize cache_limit;
    std::optional<std::filesystem::path> languages;
    int slots = 1;
    std::string time_zone;

    Address listen;
    bool secure_cookies = false;
    std::vector<std::string> trusted_proxies;
    std::chrono::days session_life{};

    SignIn sign_in;
    Limits limits;
    Backups backup;
    Nats nats;
};

// The defaults, changed by `file` (or else the system's file) and then by the environment.
// Throws std::runtime_error, naming the line, for an unknown key or a bad value.
[[nodiscard]] Settings load_settings(const std::optional<std::filesystem::path>& file);

}  // namespace gavel::config
