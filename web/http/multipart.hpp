// Parses multipart/form-data as it arrives, holding back no more than one part's headers.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace gavel::web::http {

struct PartHeader {
    std::string name;
    std::optional<std::string> filename;  // Set for a file input, even an empty one.
};

// Every method throws BadRequest for a malformed body.
class MultipartParser {
public:
    struct Events {
        std::function<void(PartHeader)> begin;
        std::function<void(std::string_view)> data;
        std::function<void()> end;
    };

    MultipartParser(std::string_view boundary, Events events);
    void feed(std::string_view bytes);
    void finish() const;

private:
    enum class State { preamble, after_delimiter, headers, content, epilogue };

    // Each takes what it can from the front of `rest`, and says whether the state has moved on.
    bool read_content(std::string_view& rest);
    bool read_delimiter_end(std::string_view& rest);
    bool read_headers(std::string_view& rest);

    std::string delimiter_;
    Events events_;
    State state_ = State::preamble;
    std::string pending_ = "\r\n";  // So that the first delimiter looks like the others.
};

}  // namespace gavel::web::http
