#include "web/http/syntax.hpp"

#include <algorithm>

#include "web/http/request.hpp"

namespace gavel::web::http {
namespace {

std::string decode_form_text(std::string_view text) {
    std::string spaced{text};
    std::ranges::replace(spaced, '+', ' ');
    return percent_decode(spaced);
}

}  // namespace

Fields parse_urlencoded(std::string_view text) {
    Fields fields;
    while (!text.empty()) {
        auto pair = take_until(text, "&");
        if (pair.empty()) {
            continue;
        }
        if (fields.size() == max_form_fields) {
            throw BadRequest{say("A form may have at most {0} fields.", max_form_fields), 413};
        }
        const auto name = take_until(pair, "=");
        fields.add(decode_form_text(name), decode_form_text(pair));
    }
    return fields;
}

std::string with_query(std::string_view path, const Fields& query) {
    std::string url{path};
    char separator = path.find('?') == std::string_view::npos ? '?' : '&';
    for (const auto& [name, value] : query) {
        if (!value.empty()) {
            url += std::exchange(separator, '&') + percent_encode(name) + '=' + percent_encode(value, "/");
        }
    }
    return url;
}

HeaderValue parse_header_value(std::string_view text) {
    HeaderValue header{.value = lower_case(trimmed(take_until(text, ";")))};
    while (!(text = trimmed(text)).empty()) {
        auto name = lower_case(trimmed(take_until(text, "=")));
        text = trimmed(text);
        // Browsers write a quote inside a value as %22, and a backslash as itself.
        if (text.starts_with('"')) {
            text.remove_prefix(1);
            header.parameters.add(std::move(name), std::string{take_until(text, "\"")});
            take_until(text, ";");
        } else {
            header.parameters.add(std::move(name), std::string{trimmed(take_until(text, ";"))});
        }
    }
    return header;
}

}  // namespace gavel::web::http
