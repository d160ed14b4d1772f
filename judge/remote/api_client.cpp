#include "judge/remote/api_client.hpp"

#include <boost/json/parse.hpp>
#include <boost/json/serialize.hpp>
#include <fmt/core.h>
#include <httplib.h>

#include "support/text.hpp"

namespace gavel::remote {
namespace {

boost::json::object reply_of(const httplib::Result& result, const std::string& url) {
    if (!result) {
        throw ServerUnreachable{fmt::format("Cannot reach {}: {}.", url, cause_of_silence(result))};
    }
    boost::system::error_code unreadable;
    auto reply = boost::json::parse(result->body, unreadable);
    const auto* error = reply.is_object() ? reply.get_object().if_contains("error") : nullptr;
    if (reply.is_object() && result->status < 300) {
        return std::move(reply.get_object());
    }
    const auto message = error != nullptr && error->is_string()
                             ? one_line(error->get_string())
                             : fmt::format("{} does not answer as gavel does (status {}).", url, result->status);
    if (result->status > 500) {
        throw ServerUnreachable{message};
    }
    throw std::runtime_error{message};
}

}  // namespace

ApiClient::ApiClient(std::string url, const std::filesystem::path& ca_file, const std::string& token)
    : url_{std::move(url)}, client_{http_client(url_, ca_file, token)} {
    if (!client_) {
        throw std::runtime_error{
            fmt::format("The server's address must start with http:// or https://, not '{}'.", url_)};
    }
}

ApiClient::~ApiClient() = default;

boost::json::object ApiClient::get(const std::string& path) {
    return reply_of(client_->Get(path), url_);
}

boost::json::object ApiClient::post(const std::string& path, const boost::json::object& body,
                                    const std::string& idempotency_key) {
    const httplib::Headers headers{{"Idempotency-Key", idempotency_key}};
    return reply_of(client_->Post(path, headers, serialize(body), "application/json"), url_);
}

}  // namespace gavel::remote
