#include "judge/remote/http_client.hpp"

#include <httplib.h>

namespace gavel::remote {

std::unique_ptr<httplib::Client> http_client(std::string url, const std::filesystem::path& ca_file,
                                             const std::string& token) {
    constexpr std::chrono::seconds connect_patience{5};
    constexpr std::chrono::seconds read_patience{30};
    if (!url.starts_with("http://") && !url.starts_with("https://")) {
        return nullptr;
    }
    // A server is at the root of its host, so the address of any of its pages will do.
    url.resize(std::min(url.size(), url.find('/', url.find("://") + 3)));
    auto client = std::make_unique<httplib::Client>(url);
    if (!ca_file.empty()) {
        client->set_ca_cert_path(ca_file.string());
    }
    client->set_bearer_token_auth(token);
    client->set_connection_timeout(connect_patience);
    client->set_read_timeout(read_patience);
    client->set_tcp_nodelay(true);
    return client;
}

std::string cause_of_silence(const httplib::Result& result) {
    switch (result.error()) {
        case httplib::Error::Connection:
        case httplib::Error::ConnectionTimeout:
            return "it does not answer";
        case httplib::Error::SSLServerVerification:
            return "its certificate is not trusted";
        default:
            return "the connection failed: " + httplib::to_string(result.error());
    }
}

}  // namespace gavel::remote
