#include "web/http/multipart.hpp"

#include <algorithm>
#include <utility>

#include "web/http/request.hpp"
#include "web/http/syntax.hpp"

namespace gavel::web::http {
namespace {

constexpr std::size_t max_boundary_size = 70;  // RFC 2046, section 5.1.1.
constexpr std::size_t max_part_header_size = 8192;

PartHeader parse_part_header(std::string_view lines) {
    while (!lines.empty()) {
        auto line = take_until(lines, "\r\n");
        if (lower_case(take_until(line, ":")) != "content-disposition") {
            continue;
        }
        const auto parameters = parse_header_value(line).parameters;
        PartHeader part{.name = parameters.get("name")};
        if (parameters.has("filename")) {
            part.filename = parameters.get("filename");
        }
        return part;
    }
    throw BadRequest{"a part has no Content-Disposition"};
}

}  // namespace

MultipartParser::MultipartParser(std::string_view boundary, Events events)
    : delimiter_{"\r\n--" + std::string{boundary}}, events_{std::move(events)} {
    if (boundary.empty() || boundary.size() > max_boundary_size) {
        throw BadRequest{"the multipart boundary is missing or too long"};
    }
}

void MultipartParser::feed(std::string_view bytes) {
    pending_ += bytes;
    std::string_view rest = pending_;
    for (bool moved_on = true; moved_on && state_ != State::epilogue;) {
        moved_on = state_ == State::after_delimiter ? read_delimiter_end(rest)
                   : state_ == State::headers       ? read_headers(rest)
                                                    : read_content(rest);
    }
    pending_.erase(0, pending_.size() - (state_ == State::epilogue ? 0 : rest.size()));
}

void MultipartParser::finish() const {
    if (state_ != State::epilogue) {
        throw BadRequest{"the multipart body ends early"};
    }
}

bool MultipartParser::read_content(std::string_view& rest) {
    const auto at = rest.find(delimiter_);
    const bool found = at != std::string_view::npos;
    // The last bytes may be the start of a delimiter.
    const auto content = rest.substr(0, found ? at : rest.size() - std::min(rest.size(), delimiter_.size() - 1));
    if (state_ == State::content) {
        events_.data(content);
        if (found) {
            events_.end();
        }
    }
    rest.remove_prefix(content.size());
    if (found) {
        rest.remove_prefix(delimiter_.size());
        state_ = State::after_delimiter;
    }
    return found;
}

bool MultipartParser::read_delimiter_end(std::string_view& rest) {
    if (rest.size() < 2) {
        return false;
    }
    state_ = rest.starts_with("--") ? State::epilogue : State::headers;
    return true;
}

bool MultipartParser::read_headers(std::string_view& rest) {
    constexpr std::string_view blank_line = "\r\n\r\n";
    if (rest.substr(0, max_part_header_size).find(blank_line) == std::string_view::npos) {
        if (rest.size() >= max_part_header_size) {
            throw BadRequest{"a part's headers are too long"};
        }
        return false;
    }
    events_.begin(parse_part_header(take_until(rest, blank_line)));
    state_ = State::content;
    return true;
}

}  // namespace gavel::web::http
