// Stored Markdown as HTML, rendered once for all its readers.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "judge/model/hash.hpp"
#include "judge/service/app.hpp"

namespace gavel::service {

struct RenderedMarkdown {
    std::string html;                        // Safe in a page.
    std::optional<std::string> framed_html;  // If the text holds HTML of its own. Safe only in a sandboxed frame.
    std::optional<Message> failure;          // The text is past the limits, and was stored before there were any.
};

// Relative addresses start at `base`.
[[nodiscard]] std::shared_ptr<const RenderedMarkdown> rendered_markdown(App& app, const Hash& content,
                                                                        const std::string& base);

}  // namespace gavel::service
