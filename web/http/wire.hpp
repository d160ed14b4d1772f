// HTTP/1.1 as bytes: reading a request and writing the head of a response. Nothing here touches a socket.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "support/byte_size.hpp"
#include "web/http/request.hpp"
#include "web/http/response.hpp"

namespace gavel::web::http {

// For one request. The read methods remove what they use from the front of `input`, and throw BadRequest.
class RequestParser {
public:
    explicit RequestParser(ByteSize max_header_size);
    ~RequestParser();

    // Fills in the method, target, query and headers; false while more input is needed.
    [[nodiscard]] bool read_head(std::string& input, Request& request);
    // The next bytes of the body, without the framing of chunks. Empty when it is done or more input is needed.
    [[nodiscard]] std::string read_body(std::string& input);

    [[nodiscard]] bool done() const;
    [[nodiscard]] std::optional<std::uint64_t> content_length() const;
    [[nodiscard]] bool keep_alive() const;
    [[nodiscard]] bool accepts_chunks() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

[[nodiscard]] std::string head_of(const Response& response, bool chunked, bool keep_alive);

}  // namespace gavel::web::http
