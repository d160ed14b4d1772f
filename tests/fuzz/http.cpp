// Forms, cookies, header values and multipart bodies.
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <optional>
#include <string_view>

#include "web/http/body_reader.hpp"
#include "web/http/cookies.hpp"
#include "web/http/forwarding.hpp"
#include "web/http/path_pattern.hpp"
#include "web/http/syntax.hpp"

namespace http = gavel::web::http;

namespace {

void require(bool holds) {
    if (!holds) {
        std::abort();
    }
}

// The form with the uploads added to it; empty when the body is refused.
std::optional<http::Fields> read_in_pieces(std::string_view type, std::string_view body, std::size_t piece_size) {
    http::Request request{.headers = {{"content-type", std::string{type}}}};
    try {
        http::BodyReader reader{request};
        for (std::size_t at = 0; at < body.size(); at += piece_size) {
            reader.feed(body.substr(at, piece_size));
        }
        reader.finish();
    } catch (const http::BadRequest&) {
        return std::nullopt;
    }
    for (const auto& upload : request.uploads) {
        request.form.add(upload.field + '/' + upload.filename, upload.bytes);
    }
    return request.form;
}

}  // namespace

// The first line is the Content-Type, and the rest the body.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    std::string_view body{reinterpret_cast<const char*>(data), size};
    const std::string line{gavel::take_until(body, "\n")};

    require(read_in_pieces(line, body, size + 1) == read_in_pieces(line, body, 1 + size % 23));
    require(gavel::percent_decode(http::percent_encode(line)) == line);
    for (const auto& [name, value] : http::parse_cookies(line)) {
        require(http::parse_cookies(http::to_header({.name = "c", .value = value})).get("c") == value);
    }
    const http::Request request{.peer = "proxy", .headers = {{"x-forwarded-for", line}, {"origin", line}}};
    std::ignore = http::is_cross_origin(request, http::client_of(request, {"proxy"}));
    std::ignore = http::match_path("/a/{b}/{c...}", line);
    return 0;
}
