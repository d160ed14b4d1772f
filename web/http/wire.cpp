#include "web/http/wire.hpp"

#include <boost/beast/http/buffer_body.hpp>
#include <boost/beast/http/parser.hpp>
#include <fmt/chrono.h>
#include <fmt/format.h>

#include <ctime>

#include "web/http/syntax.hpp"

namespace gavel::web::http {

namespace beast = boost::beast::http;

namespace {

// A target such as http://host/path overrules the Host header (RFC 9112, section 3.2.2).
void to_origin_form(Request& request) {
    std::string_view rest = request.target;
    const auto scheme = lower_case(take_until(rest, "://"));
    const auto host = rest.substr(0, rest.find_first_of("/?"));
    if ((scheme == "http" || scheme == "https") && !host.empty() && host.find('@') == std::string_view::npos) {
        rest.remove_prefix(host.size());
        request.headers.set("host", std::string{host});
        request.target = fmt::format("{}{}", rest.starts_with('/') ? "" : "/", rest);
    }
}

}  // namespace

struct RequestParser::State {
    // False when it can go no further with this input.
    bool advance(std::string& input) {
        if (input.empty()) {
            return false;
        }
        boost::system::error_code error;
        const auto used = parser.put(boost::asio::buffer(input), error);
        input.erase(0, used);
        // Beast forgets the lines that it has taken, so its own limit would miss headers that trickle in.
        head_size += in_body ? 0 : used;
        if (error == beast::error::header_limit || head_size > max_header_size.bytes) {
            throw BadRequest{"the headers are too large", 431};
        }
        if (error && error != beast::error::need_more) {
            throw BadRequest{error.message()};
        }
        return !error;
    }

    beast::request_parser<beast::buffer_body> parser;
    ByteSize max_header_size;
    std::size_t head_size = 0;
    bool in_body = false;
};

RequestParser::RequestParser(ByteSize max_header_size) : state_{std::make_unique<State>()} {
    state_->max_header_size = max_header_size;
    state_->parser.header_limit(static_cast<std::uint32_t>(max_header_size.bytes));
    state_->parser.body_limit(UINT64_MAX);  // The caller applies the route's own.
}

RequestParser::~RequestParser() = default;

bool RequestParser::read_head(std::string& input, Request& request) {
    state_->advance(input);
    const auto& parser = state_->parser;
    if (!parser.is_header_done()) {
        return false;
    }
    state_->in_body = true;
    request.method = parser.get().method_string();
    request.target = parser.get().target();
    for (const auto& field : parser.get()) {
        request.headers.add(lower_case(field.name_string()), field.value());
    }
    const auto hosts = request.headers.all("host").size();
    if (hosts > 1 || (hosts == 0 && parser.get().version() >= 11)) {
        throw BadRequest{"there must be one Host header"};
    }
    to_origin_form(request);
    if (!request.target.starts_with('/') || (request.headers.has("transfer-encoding") && !parser.chunked())) {
        throw BadRequest{"unsupported request target or transfer encoding"};
    }
    std::string_view query = request.target;
    take_until(query, "?");
    request.query = parse_urlencoded(query);
    return true;
}

std::string RequestParser::read_body(std::string& input) {
    std::string bytes(input.size(), '\0');
    auto& space = state_->parser.get().body();
    space = {.data = bytes.data(), .size = bytes.size()};
    for (bool moved = true; moved && !done();) {
        moved = state_->advance(input);
    }
    bytes.resize(bytes.size() - space.size);
    if (!done() && input.size() > state_->max_header_size.bytes) {
        throw BadRequest{"a chunk's header is too large"};
    }
    return bytes;
}

bool RequestParser::done() const {
    return state_->parser.is_done();
}

std::optional<std::uint64_t> RequestParser::content_length() const {
    const auto length = state_->parser.content_length();
    return length ? std::optional{*length} : std::nullopt;
}

bool RequestParser::keep_alive() const {
    return state_->parser.keep_alive();
}

bool RequestParser::accepts_chunks() const {
    return state_->parser.get().version() >= 11;
}

std::string head_of(const Response& response, bool chunked, bool keep_alive) {
    const auto reason = beast::obsolete_reason(static_cast<beast::status>(response.status));
    auto head = fmt::format("HTTP/1.1 {} {}\r\nDate: {:%a, %d %b %Y %H:%M:%S} GMT\r\nConnection: {}\r\n",
                            response.status, std::string_view{reason.data(), reason.size()},
                            fmt::gmtime(std::time(nullptr)), keep_alive ? "keep-alive" : "close");
    for (const auto& [name, value] : response.headers) {
        head.append(name).append(": ").append(value, 0, value.find_first_of("\r\n")).append("\r\n");
    }
    const auto length = response.stream ? response.stream->length : response.body.size();
    if (chunked) {
        head += "Transfer-Encoding: chunked\r\n";
    } else if (length && response.status != 204 && response.status != 304) {
        head += fmt::format("Content-Length: {}\r\n", *length);
    }
    return head + "\r\n";
}

}  // namespace gavel::web::http
