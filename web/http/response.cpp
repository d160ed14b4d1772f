#include "web/http/response.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <fstream>
#include <map>
#include <memory>
#include <utility>

#include "support/byte_size.hpp"
#include "support/text.hpp"
#include "web/http/syntax.hpp"

namespace gavel::web::http {

Response Response::with_status(int code) && {
    status = code;
    return std::move(*this);
}

Response Response::with_header(std::string name, std::string value) && {
    headers.set(std::move(name), std::move(value));
    return std::move(*this);
}

Response Response::as_download(std::string_view filename) && {
    const auto encoded = percent_encode(valid_utf8(filename));
    return std::move(*this).with_header("Content-Disposition",
                                        fmt::format("attachment; filename=\"{0}\"; filename*=UTF-8''{0}", encoded));
}

std::string_view media_type_of(std::string_view filename) {
    static const std::map<std::string_view, std::string_view> types{{"css", "text/css; charset=utf-8"},
                                                                    {"js", "text/javascript; charset=utf-8"},
                                                                    {"json", "application/json"},
                                                                    {"pdf", "application/pdf"},
                                                                    {"zip", "application/zip"},
                                                                    {"woff2", "font/woff2"},
                                                                    {"svg", "image/svg+xml"},
                                                                    {"png", "image/png"},
                                                                    {"jpg", "image/jpeg"},
                                                                    {"jpeg", "image/jpeg"},
                                                                    {"gif", "image/gif"},
                                                                    {"webp", "image/webp"},
                                                                    {"bmp", "image/bmp"}};
    const auto found = types.find(lower_case(filename.substr(filename.rfind('.') + 1)));
    return found == types.end() ? binary_type : found->second;
}

Response content(std::string_view type, std::string body) {
    return {.headers = {{"Content-Type", std::string{type}}}, .body = std::move(body)};
}

Response see_other(std::string location) {
    return {.status = 303, .headers = {{"Location", std::move(location)}}};
}

Response file_content(std::string_view type, const std::filesystem::path& path) {
    const std::uint64_t length = std::filesystem::file_size(path);
    const auto file = std::make_shared<std::ifstream>(path, std::ios::binary);
    file->exceptions(std::ios::failbit | std::ios::badbit);
    auto next = [file, left = length]() mutable {
        std::string bytes(std::min(left, kib(256).bytes), '\0');
        file->read(bytes.data(), static_cast<std::streamsize>(bytes.size()));
        left -= bytes.size();
        return Piece{.bytes = std::move(bytes), .then = left > 0 ? Piece::Then::more : Piece::Then::end};
    };
    auto response = content(type, "");
    response.stream = Stream{.next = std::move(next), .length = length};
    return response;
}

Response streamed(std::string_view type, Stream stream) {
    return {.headers = {{"Content-Type", std::string{type}}, {"X-Accel-Buffering", "no"}}, .stream = std::move(stream)};
}

std::string event(std::string_view name, std::string_view data) {
    auto text = fmt::format("event: {}\ndata: ", name);
    for (std::size_t i = 0; i < data.size(); ++i) {
        // A lone carriage return ends a line too, and would let the data begin a field of its own.
        if (data[i] != '\n' && data[i] != '\r') {
            text += data[i];
        } else if (!data.substr(i).starts_with("\r\n")) {
            text += "\ndata: ";
        }
    }
    return text + "\n\n";
}

}  // namespace gavel::web::http
