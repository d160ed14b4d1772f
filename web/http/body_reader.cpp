#include "web/http/body_reader.hpp"

#include <utility>

namespace gavel::web::http {

BodyReader::BodyReader(Request& request, bool spool)
    : request_{request}, spool_{spool}, content_type_{parse_header_value(request.headers.get("content-type"))} {
    if (content_type_.value == "multipart/form-data") {
        multipart_.emplace(content_type_.parameters.get("boundary"),
                           MultipartParser::Events{.begin = [this](PartHeader part) { begin_part(std::move(part)); },
                                                   .data = [this](std::string_view bytes) { add_to_part(bytes); },
                                                   .end = [this] { end_part(); }});
    }
}

void BodyReader::feed(std::string_view bytes) {
    if (multipart_) {
        multipart_->feed(bytes);
    } else {
        count_in_memory(bytes.size());
        request_.body += bytes;
    }
}

void BodyReader::finish() {
    if (multipart_) {
        multipart_->finish();
    } else if (content_type_.value == "application/x-www-form-urlencoded" && !request_.body.starts_with('{')) {
        // The exception is JSON from `curl --data`, which labels everything as a form.
        request_.form = parse_urlencoded(request_.body);
    }
}

void BodyReader::begin_part(PartHeader header) {
    if (request_.form.size() + request_.uploads.size() == max_form_fields) {
        throw BadRequest{say("A form may have at most {0} fields.", max_form_fields), 413};
    }
    part_ = std::move(header);
    count_in_memory(part_.name.size() + part_.filename.value_or("").size());
    if (request_.spool && part_.filename && !part_.filename->empty()) {
        path_ = request_.spool->path() / std::to_string(request_.uploads.size());
        file_.open(path_, std::ios::binary);
    }
}

void BodyReader::add_to_part(std::string_view bytes) {
    if (!spool_ || part_.filename.value_or("").empty()) {
        count_in_memory(bytes.size());
        bytes_ += bytes;
    } else if (request_.spool && !file_.write(bytes.data(), static_cast<std::streamsize>(bytes.size())).flush()) {
        throw BadRequest{"cannot write " + path_.string(), 507};
    }
}

void BodyReader::end_part() {
    if (file_.is_open()) {
        file_.close();
    }
    auto bytes = std::exchange(bytes_, {});
    if (!part_.filename) {
        request_.form.add(std::move(part_.name), std::move(bytes));
    } else if (!part_.filename->empty()) {
        request_.uploads.push_back({.field = std::move(part_.name),
                                    .filename = std::move(*part_.filename),
                                    .bytes = std::move(bytes),
                                    .path = std::exchange(path_, {})});
    }
}

void BodyReader::count_in_memory(std::size_t size) {
    in_memory_ += size;
    if (spool_ && in_memory_ > max_unspooled_size.bytes) {
        throw BadRequest{say("The text beside the files is over the limit of {0} KB.", max_unspooled_size.in_kib()),
                         413};
    }
}

}  // namespace gavel::web::http
