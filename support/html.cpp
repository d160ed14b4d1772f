#include "support/html.hpp"

#include <algorithm>

#include "support/text.hpp"

namespace gavel {

void append_html(std::string& html, std::string_view bytes) {
    std::string repaired;
    if (std::ranges::any_of(bytes, [](char c) { return static_cast<unsigned char>(c) > 0x7F; })) {
        bytes = repaired = valid_utf8(bytes);
    }
    for (const char c : bytes) {
        switch (c) {
            case '&':
                html += "&amp;";
                break;
            case '<':
                html += "&lt;";
                break;
            case '>':
                html += "&gt;";
                break;
            case '"':
                html += "&quot;";
                break;
            case '\'':
                html += "&#39;";
                break;
            case '\0':
                html += "\u2400";  // Browsers drop a NUL, which would hide why an output is wrong.
                break;
            default:
                html += c;
        }
    }
}

std::string escape_html(std::string_view bytes) {
    std::string html;
    append_html(html, bytes);
    return html;
}

}  // namespace gavel
