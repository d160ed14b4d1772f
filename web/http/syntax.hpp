// The small pieces of syntax that URLs, forms and headers share.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "support/strings.hpp"
#include "web/http/fields.hpp"

namespace gavel::web::http {

inline constexpr std::size_t max_form_fields = 20'000;

using gavel::percent_encode;

// A query or an application/x-www-form-urlencoded body. Throws BadRequest past max_form_fields.
[[nodiscard]] Fields parse_urlencoded(std::string_view text);
// Fields with empty values are left out.
[[nodiscard]] std::string with_query(std::string_view path, const Fields& query);

// Such as `form-data; name="source"`. The value and the parameters' names are made lower case.
struct HeaderValue {
    std::string value;
    Fields parameters;
};
[[nodiscard]] HeaderValue parse_header_value(std::string_view text);

}  // namespace gavel::web::http
