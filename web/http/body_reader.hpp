// Turns the bytes of a request's body into its form, uploads or plain body.
#pragma once

#include <cstddef>
#include <fstream>
#include <optional>
#include <string>
#include <string_view>

#include "support/byte_size.hpp"
#include "web/http/multipart.hpp"
#include "web/http/request.hpp"
#include "web/http/syntax.hpp"

namespace gavel::web::http {

// Of what a spooled request keeps in memory: its fields and the names of its files.
inline constexpr ByteSize max_unspooled_size = mib(16);

// Throws BadRequest, with status 507 when the disk is full.
class BodyReader {
public:
    // With `spool`, uploads go to files in request.spool, or nowhere if that is not set.
    explicit BodyReader(Request& request, bool spool = false);
    BodyReader(const BodyReader&) = delete;
    BodyReader& operator=(const BodyReader&) = delete;

    void feed(std::string_view bytes);
    void finish();
    [[nodiscard]] std::size_t in_memory() const { return in_memory_; }

private:
    void begin_part(PartHeader header);
    void add_to_part(std::string_view bytes);
    void end_part();
    void count_in_memory(std::size_t size);

    Request& request_;
    bool spool_;
    HeaderValue content_type_;
    std::optional<MultipartParser> multipart_;
    PartHeader part_;
    std::string bytes_;
    std::filesystem::path path_;
    std::ofstream file_;
    std::size_t in_memory_ = 0;
};

}  // namespace gavel::web::http
