// A connection to a gavel server, for those who need the HTTP library itself.
#pragma once

#include <filesystem>
#include <memory>
#include <string>

namespace httplib {
class Client;
class Result;
}  // namespace httplib

namespace gavel::remote {

// Sends the token with every request. Null unless the URL starts with http:// or https://. Without `ca_file`, it
// trusts the system's authorities.
[[nodiscard]] std::unique_ptr<httplib::Client> http_client(std::string url, const std::filesystem::path& ca_file,
                                                           const std::string& token);

// Why a request got no reply, such as "its certificate is not trusted".
[[nodiscard]] std::string cause_of_silence(const httplib::Result& result);

}  // namespace gavel::remote
