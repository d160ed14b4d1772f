// What a client sent.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "support/files.hpp"
#include "support/message.hpp"
#include "web/http/fields.hpp"

namespace gavel::web::http {

// A request that cannot be read.
struct BadRequest : std::runtime_error {
    explicit BadRequest(const std::string& reason, int code = 400) : BadRequest{as_message(reason), code} {}
    BadRequest(Message reason, int code)
        : std::runtime_error{reason.english()}, message{std::move(reason)}, status{code} {}

    Message message;
    int status;
};

struct Upload {
    std::string field;
    std::string filename;        // As the client gave it: never use it as a path.
    std::string bytes;           // Empty when spooled.
    std::filesystem::path path;  // Set when spooled; the file lives as long as Request::spool.
};

struct Request {
    std::string method;
    std::string target;  // The path and the query, still encoded.
    std::string peer;    // The address at the other end of the socket.
    Fields headers;      // Names are in lower case.
    Fields query;
    Fields params;  // The {named} parts of the route's pattern, decoded.

    Fields form;
    std::vector<Upload> uploads;  // File inputs that were left empty are not among them.
    std::string body;             // Unless it was multipart.
    std::shared_ptr<TemporaryDirectory> spool;

    [[nodiscard]] std::string_view path() const;
    [[nodiscard]] bool only_reads() const { return method == "GET" || method == "HEAD"; }
    [[nodiscard]] const std::string& param(std::string_view name) const { return params.get(name); }
    [[nodiscard]] const std::string& field(std::string_view name) const { return form.get(name); }
    // Without the blanks around it; empty when nothing else was typed.
    [[nodiscard]] std::optional<std::string> filled(std::string_view name) const;
    // A <textarea> as it was typed: browsers send each of its line ends as CRLF.
    [[nodiscard]] std::string text_area(std::string_view name) const;
    [[nodiscard]] const Upload* upload(std::string_view field) const;
    [[nodiscard]] std::string cookie(std::string_view name) const;
};

}  // namespace gavel::web::http
