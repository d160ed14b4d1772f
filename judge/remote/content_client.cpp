#include "judge/remote/content_client.hpp"

#include <fmt/core.h>
#include <httplib.h>

#include <exception>

#include "judge/service/judging/tickets.hpp"

namespace gavel::remote {

ContentClient::ContentClient(std::string server_url, const std::filesystem::path& ca_file, const std::string& ticket)
    : url_{std::move(server_url)}, client_{http_client(url_, ca_file, ticket)} {
    if (!client_) {
        throw_unreachable("it does not start with http:// or https://");
    }
}

ContentClient::~ContentClient() = default;

int ContentClient::get(const Hash& hash, const ChunkSink& sink) {
    int status = 0;
    std::exception_ptr sink_error;  // The library does not expect its receiver to throw.
    const httplib::Result result = client_->Get(
        std::string{service::worker_content_path} + hash.hex,
        [&](const httplib::Response& response) { return (status = response.status) == 200; },
        [&](const char* bytes, std::size_t count) {
            try {
                sink({bytes, count});
            } catch (...) {
                sink_error = std::current_exception();
            }
            return !sink_error;
        });
    if (sink_error) {
        std::rethrow_exception(sink_error);
    }
    if (status == 0) {
        throw_unreachable(cause_of_silence(result));
    }
    return status;
}

void ContentClient::fetch(const Hash& hash, const ChunkSink& sink) {
    int status = 0;
    const Hash received = hash_of_chunks([&](const ChunkSink& hasher) {
        status = get(hash, [&](std::string_view chunk) {
            hasher(chunk);
            sink(chunk);
        });
    });
    if (status == 500 || status == 403) {
        throw std::runtime_error{fmt::format("the server cannot send the content {}; see its log", hash.hex)};
    }
    if (status != 200) {
        throw_unreachable(fmt::format("it answers with status {}", status));
    }
    if (received != hash) {
        throw std::runtime_error{fmt::format("the content {} arrived cut short or changed", hash.hex)};
    }
}

std::string ContentClient::fetch(const Hash& hash) {
    std::string bytes;
    fetch(hash, [&](std::string_view chunk) { bytes += chunk; });
    return bytes;
}

void ContentClient::probe() {
    if (const int status = get(hash_of(""), [](std::string_view) {}); status != 401) {
        throw_unreachable(fmt::format("it answers with status {}", status));
    }
}

void ContentClient::throw_unreachable(const std::string& cause) const {
    throw ServerUnreachable{
        fmt::format("It cannot fetch from the server at {}: {}. Make the server listen on an address that workers "
                    "reach, or set nats.server_url.",
                    url_, cause)};
}

}  // namespace gavel::remote
