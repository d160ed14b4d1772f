// Any bytes as HTML that shows them as text, between tags or in a quoted attribute.
#pragma once

#include <string>
#include <string_view>

namespace gavel {

void append_html(std::string& html, std::string_view bytes);
[[nodiscard]] std::string escape_html(std::string_view bytes);

}  // namespace gavel
