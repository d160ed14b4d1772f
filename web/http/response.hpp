// What to send back.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "web/http/fields.hpp"
#include "web/http/stream.hpp"

namespace gavel::web::http {

struct Response {
    int status = 200;
    Fields headers;
    std::string body;
    std::optional<Stream> stream;  // In place of the body.

    [[nodiscard]] Response with_status(int code) &&;
    [[nodiscard]] Response with_header(std::string name, std::string value) &&;
    // Makes browsers save the body under that name.
    [[nodiscard]] Response as_download(std::string_view filename) &&;
};

inline constexpr std::string_view html_type = "text/html; charset=utf-8";
inline constexpr std::string_view text_type = "text/plain; charset=utf-8";
inline constexpr std::string_view binary_type = "application/octet-stream";

// By the extension; binary_type for one that is not known.
[[nodiscard]] std::string_view media_type_of(std::string_view filename);

[[nodiscard]] Response content(std::string_view type, std::string body);
[[nodiscard]] Response see_other(std::string location);
// Streams the file, which is opened at once, so the caller may remove it.
[[nodiscard]] Response file_content(std::string_view type, const std::filesystem::path& path);
// A body that goes on as things happen, marked so that proxies pass each piece on at once.
[[nodiscard]] Response streamed(std::string_view type, Stream stream);

// One Server-Sent Event.
[[nodiscard]] std::string event(std::string_view name, std::string_view data);

}  // namespace gavel::web::http
