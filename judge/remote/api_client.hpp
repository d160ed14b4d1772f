// Calls /api/v1 of a server on another machine, as a user.
#pragma once

#include <boost/json/object.hpp>

#include <filesystem>
#include <memory>
#include <string>

#include "judge/remote/http_client.hpp"

namespace gavel::remote {

// Each method throws ServerUnreachable, or std::runtime_error with the server's refusal.
class ApiClient {
public:
    ApiClient(std::string url, const std::filesystem::path& ca_file, const std::string& token);
    ~ApiClient();

    [[nodiscard]] boost::json::object get(const std::string& path);
    // The server acts only once on requests with the same key.
    [[nodiscard]] boost::json::object post(const std::string& path, const boost::json::object& body,
                                           const std::string& idempotency_key);

private:
    std::string url_;
    std::unique_ptr<httplib::Client> client_;
};

}  // namespace gavel::remote
