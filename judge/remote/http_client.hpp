// A connection to a gavel server, as a worker and `gavel submit` make it.
#pragma once

#include <filesystem>
#include <memory>
#include <stdexcept>
#include <string>

namespace httplib {
class Client;
class Result;
}  // namespace httplib

namespace gavel::remote {

// The server is away, or cannot work just now. Asking again may help.
struct ServerUnreachable : std::runtime_error {
    using std::runtime_error::runtime_error;
};

// Sends the token with every request. Null unless the URL starts with http:// or https://. Without `ca_file`, it
// trusts the system's authorities.
[[nodiscard]] std::unique_ptr<httplib::Client> http_client(std::string url, const std::filesystem::path& ca_file,
                                                           const std::string& token);

// Why a request got no reply, such as "its certificate is not trusted".
[[nodiscard]] std::string cause_of_silence(const httplib::Result& result);

}  // namespace gavel::remote
