#include "judge/oidc/requests.hpp"

#include <boost/json/parse.hpp>
#include <fmt/core.h>
#include <httplib.h>

#include <csignal>
#include <future>

#include "judge/oidc/failure.hpp"
#include "support/byte_size.hpp"
#include "support/strings.hpp"

namespace gavel::oidc {
namespace {

constexpr std::chrono::seconds request_patience{8};
constexpr ByteSize largest_reply = kib(512);

// A write to a closed connection must not end the process. Ignoring the signal instead would pass to judged programs.
void block_broken_pipes_in_this_thread() {
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGPIPE);
    pthread_sigmask(SIG_BLOCK, &signals, nullptr);
}

std::string why_no_reply(httplib::Error error) {
    switch (error) {
        case httplib::Error::Canceled:
            return fmt::format("its reply is over {} bytes", largest_reply.bytes);
        case httplib::Error::SSLServerVerification:
            return "its certificate is not trusted";
        default:
            return fmt::format("it does not answer ({})", httplib::to_string(error));
    }
}

// The client's own timeouts are for each read, so they alone would let a reply trickle in for ever.
int send_in_time(const Url& url, const httplib::Request& request) {
    httplib::Client client{url.origin};
    client.set_url_encode(false);
    client.set_connection_timeout(request_patience);
    client.set_read_timeout(request_patience);
    client.set_write_timeout(request_patience);
    auto sending = std::async(std::launch::async, [&] {
        block_broken_pipes_in_this_thread();
        return client.send(request);
    });
    if (sending.wait_for(request_patience) == std::future_status::timeout) {
        client.stop();
        throw Unreachable{fmt::format("{}{}: no reply within {} s", url.origin, url.target, request_patience.count())};
    }
    const httplib::Result result = sending.get();
    if (!result) {
        throw Unreachable{fmt::format("{}{}: {}", url.origin, url.target, why_no_reply(result.error()))};
    }
    return result->status;
}

}  // namespace

std::string url_encoded(const Parameters& parameters) {
    std::string text;
    for (const auto& [name, value] : parameters) {
        text += fmt::format("{}{}={}", text.empty() ? "" : "&", name, percent_encode(value));
    }
    return text;
}

std::string basic_authorization(std::string_view id, std::string_view secret) {
    return httplib::make_basic_authentication_header(percent_encode(id), percent_encode(secret)).second;
}

JsonReply ask(const Url& url, const std::string& authorization, const Parameters& form) {
    httplib::Request request;
    request.method = form.empty() ? "GET" : "POST";
    request.path = url.target.starts_with('/') ? url.target : "/" + url.target;
    request.set_header("Accept", "application/json");
    if (!authorization.empty()) {
        request.set_header("Authorization", authorization);
    }
    if (!form.empty()) {
        request.set_header("Content-Type", "application/x-www-form-urlencoded");
        request.body = url_encoded(form);
    }
    std::string text;
    request.content_receiver = [&](const char* data, std::size_t size, std::uint64_t, std::uint64_t) {
        text.append(data, size);
        return text.size() <= largest_reply.bytes;
    };
    const int status = send_in_time(url, request);

    boost::system::error_code malformed;
    boost::json::value body = boost::json::parse(text, malformed);
    if (status >= 500 || !body.is_object()) {
        throw Unreachable{fmt::format("{}{}: it answers with status {}{}", url.origin, url.target, status,
                                      body.is_object() ? "" : " and no JSON")};
    }
    return {status, std::move(body.as_object())};
}

boost::json::object fetch_document(const Url& url, const std::string& authorization) {
    JsonReply reply = ask(url, authorization);
    if (reply.status != 200) {
        throw Unreachable{fmt::format("{}{}: it answers with status {}", url.origin, url.target, reply.status)};
    }
    return std::move(reply.body);
}

}  // namespace gavel::oidc
