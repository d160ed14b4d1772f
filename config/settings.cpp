#include "config/settings.hpp"

#include <fmt/core.h>
#include <pwd.h>
#include <sched.h>
#include <toml++/toml.h>
#include <unistd.h>

#include <charconv>
#include <cstdlib>
#include <functional>
#include <map>
#include <stdexcept>

#include "config/built_in.hpp"
#include "support/url.hpp"

namespace gavel::config {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view system_settings_file = "/etc/gavel/gavel.toml";
constexpr std::string_view system_data_folder = "/var/lib/gavel";

// One value of the file, read as the type that its key needs.
struct SettingValue {
    const toml::node& node;
    fs::path folder;

    template <typename T>
    T as(const char* expected) const {
        if (const auto value = node.value_exact<T>()) {
            return *value;
        }
        throw std::runtime_error{fmt::format("it must be {}", expected)};
    }
    std::string text() const { return as<std::string>("text in quotes"); }
    bool flag() const { return as<bool>("true or false"); }
    fs::path path() const { return folder / text(); }

    std::string word() const {
        std::string value = text();
        if (value.empty() || value.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-_") != std::string::npos) {
            throw std::runtime_error{"it must be lower-case letters, digits, - and _"};
        }
        return value;
    }

    Url protected_url() const {
        const auto url = parse_url(text());
        if (!url || !url->is_protected() || url->target.find('?') != std::string::npos) {
            throw std::runtime_error{"it must be an address that starts with https://, or with http:// on localhost"};
        }
        return *url;
    }

    std::string address() const {
        const Url url = protected_url();
        return url.origin + url.target;
    }

    std::string origin() const {
        const Url url = protected_url();
        if (url.target.size() > 1) {
            throw std::runtime_error{"it must have no path, like https://judge.example.org"};
        }
        return url.origin;
    }

    int number(int least = 1) const {
        constexpr int most = 1'000'000;
        const auto value = as<std::int64_t>("a whole number");
        if (value < least || value > most) {
            throw std::runtime_error{fmt::format("it must be from {} to {}", least, most)};
        }
        return static_cast<int>(value);
    }

    std::vector<std::string> texts() const {
        if (!node.is_array()) {
            throw std::runtime_error{"it must be a list in brackets"};
        }
        std::vector<std::string> items;
        for (const auto& item : *node.as_array()) {
            items.push_back(SettingValue{item, folder}.text());
        }
        return items;
    }
};

using SettingKeys = std::map<std::string, std::function<void(const SettingValue&)>>;

SettingKeys keys_of(Settings& s) {
    using V = const SettingValue&;
    return {
        {"data", [&](V v) { s.data = v.path(); }},
        {"languages", [&](V v) { s.languages = v.path(); }},
        {"slots", [&](V v) { s.slots = v.number(0); }},
        {"time_zone", [&](V v) { s.time_zone = v.text(); }},
        {"cache.directory", [&](V v) { s.cache = v.path(); }},
        {"cache.limit_mib", [&](V v) { s.cache_limit = mib(v.number()); }},
        {"server.listen", [&](V v) { s.listen = parse_address(v.text()); }},
        {"server.secure_cookies", [&](V v) { s.secure_cookies = v.flag(); }},
        {"server.trusted_proxies", [&](V v) { s.trusted_proxies = v.texts(); }},
        {"server.session_days", [&](V v) { s.session_life = std::chrono::days{v.number()}; }},
        {"sign_in.issuer", [&](V v) { s.sign_in.issuer = v.address(); }},
        {"sign_in.client_id", [&](V v) { s.sign_in.client_id = v.text(); }},
        {"sign_in.client_secret", [&](V v) { s.sign_in.client_secret = v.text(); }},
        {"sign_in.site_url", [&](V v) { s.sign_in.site_url = v.origin(); }},
        {"sign_in.label", [&](V v) { s.sign_in.label = v.text(); }},
        {"sign_in.account_claim", [&](V v) { s.sign_in.account_claim = v.text(); }},
        {"sign_in.scopes", [&](V v) { s.sign_in.scopes = v.texts(); }},
        {"sign_in.student_passwords", [&](V v) { s.sign_in.student_passwords = v.flag(); }},
        {"limits.source_kib", [&](V v) { s.limits.source = kib(v.number()); }},
        {"limits.outputs_mib", [&](V v) { s.limits.outputs = mib(v.number()); }},
        {"limits.run_input_kib", [&](V v) { s.limits.run_input = kib(v.number()); }},
        {"limits.test_mib", [&](V v) { s.limits.test = mib(v.number()); }},
        {"limits.header_kib", [&](V v) { s.limits.header = kib(v.number()); }},
        {"limits.request_kib", [&](V v) { s.limits.request = kib(v.number()); }},
        {"limits.upload_mib", [&](V v) { s.limits.upload = mib(v.number()); }},
        {"limits.connections", [&](V v) { s.limits.connections = v.number(); }},
        {"limits.event_streams", [&](V v) { s.limits.event_streams = v.number(); }},
        {"limits.client_seconds", [&](V v) { s.limits.client_time = std::chrono::seconds{v.number()}; }},
        {"limits.submissions_per_minute", [&](V v) { s.limits.submissions_per_minute = v.number(); }},
        {"limits.runs_per_minute", [&](V v) { s.limits.runs_per_minute = v.number(); }},
        {"limits.failed_logins_per_minute", [&](V v) { s.limits.failed_logins_per_minute = v.number(); }},
        {"limits.registrations_per_minute", [&](V v) { s.limits.registrations_per_minute = v.number(); }},
        {"limits.explanation_seconds", [&](V v) { s.limits.explanation_time = std::chrono::seconds{v.number()}; }},
        {"limits.password_hashes_at_once", [&](V v) { s.limits.password_hashes_at_once = v.number(); }},
        {"backup.every_minutes", [&](V v) { s.backup.period = std::chrono::minutes{v.number(0)}; }},
        {"backup.keep", [&](V v) { s.backup.keep = v.number(); }},
        {"backup.directory", [&](V v) { s.backup.directory = v.path(); }},
        {"nats.url", [&](V v) { s.nats.url = v.text(); }},
        {"nats.name", [&](V v) { s.nats.name = v.word(); }},
        {"nats.deadline_seconds", [&](V v) { s.nats.deadline = std::chrono::seconds{v.number()}; }},
        {"nats.languages", [&](V v) { s.nats.languages = v.texts(); }},
        {"nats.credentials_file", [&](V v) { s.nats.credentials_file = v.path(); }},
        {"nats.ca_file", [&](V v) { s.nats.ca_file = v.path(); }},
        {"nats.certificate_file", [&](V v) { s.nats.certificate_file = v.path(); }},
        {"nats.key_file", [&](V v) { s.nats.key_file = v.path(); }},
        {"nats.server_url", [&](V v) { s.nats.server_url = v.text(); }},
        {"nats.server_ca_file", [&](V v) { s.nats.server_ca_file = v.path(); }},
    };
}

void apply_settings(const toml::table& table, const std::string& prefix, const fs::path& file,
                    const SettingKeys& keys) {
    for (const auto& [key, node] : table) {
        const std::string name = prefix + std::string{key.str()};
        const std::string place = fmt::format("{}, line {}", file.string(), key.source().begin.line);
        if (const auto known = keys.find(name); known != keys.end()) {
            try {
                known->second({node, fs::absolute(file).parent_path()});
            } catch (const std::runtime_error& error) {
                throw std::runtime_error{fmt::format("{}: bad value for '{}': {}", place, name, error.what())};
            }
        } else if (const auto next = keys.lower_bound(name + ".");
                   node.is_table() && next != keys.end() && next->first.starts_with(name + ".")) {
            apply_settings(*node.as_table(), name + ".", file, keys);
        } else {
            throw std::runtime_error{fmt::format("{}: unknown key '{}'", place, name)};
        }
    }
}

void check_sign_in(const SignIn& s, const fs::path& file) {
    const bool wanted = s.is_on() || !s.client_id.empty() || !s.client_secret.empty() || !s.student_passwords;
    if (wanted && (s.issuer.empty() || s.client_id.empty() || s.client_secret.empty() || s.site_url.empty())) {
        throw std::runtime_error{
            fmt::format("{}: [sign_in] needs all of issuer, client_id, client_secret and site_url", file.string())};
    }
}

std::optional<fs::path> path_from_environment(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr && *value != '\0' ? std::optional<fs::path>{value} : std::nullopt;
}

fs::path user_folder(const char* variable, const char* below_home) {
    const passwd* user = ::getpwuid(::geteuid());
    const fs::path home = path_from_environment("HOME").value_or(user != nullptr ? user->pw_dir : ".");
    return path_from_environment(variable).value_or(home / below_home) / "gavel";
}

int usable_cores() {
    cpu_set_t cores;
    return ::sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

}  // namespace

Address parse_address(std::string_view text) {
    const auto colon = text.rfind(':');
    std::string_view host = text.substr(0, colon);
    const std::string_view digits = colon == std::string_view::npos ? "" : text.substr(colon + 1);
    if (host.starts_with('[') && host.ends_with(']')) {
        host = host.substr(1, host.size() - 2);
    }
    Address address{.host = std::string{host}};
    const auto [end, error] = std::from_chars(digits.begin(), digits.end(), address.port);
    if (host.empty() || error != std::errc{} || end != digits.end()) {
        throw std::runtime_error{fmt::format("'{}' is not HOST:PORT, such as 127.0.0.1:8080", text)};
    }
    return address;
}

Settings load_settings(const std::optional<fs::path>& file) {
    Settings settings{.data = user_folder("XDG_DATA_HOME", ".local/share"),
                      .cache = user_folder("XDG_CACHE_HOME", ".cache"),
                      .slots = usable_cores()};
    const SettingKeys keys = keys_of(settings);
    apply_settings(toml::parse(built_in_files().at("gavel.toml")), "", "gavel.toml", keys);

    const fs::path path = file.value_or(system_settings_file);
    if (!file && fs::exists(path) && ::access(path.c_str(), R_OK) != 0) {
        // The service's settings are private. Its data stays the default, so that a forgotten sudo starts no second
        // site.
        settings.data = system_data_folder;
    } else if (file || fs::exists(path)) {
        try {
            apply_settings(toml::parse_file(path.string()), "", path, keys);
        } catch (const toml::parse_error& error) {
            const auto line = error.source().begin.line;
            throw std::runtime_error{fmt::format("{}{}: {}", path.string(),
                                                 line != 0 ? fmt::format(", line {}", line) : "", error.description())};
        }
    }
    check_sign_in(settings.sign_in, path);
    settings.data = path_from_environment("GAVEL_DATA").value_or(settings.data);
    settings.cache = fs::absolute(path_from_environment("GAVEL_CACHE").value_or(settings.cache));
    return settings;
}

}  // namespace gavel::config
