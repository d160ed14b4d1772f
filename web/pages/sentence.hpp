// A sentence that quotes code.
#pragma once

#include <string>

#include "support/message.hpp"
#include "web/core/context.hpp"

namespace gavel::web {

// Translated. The pattern's backticks become markup; those in its arguments stay text.
[[nodiscard]] std::string sentence_html(const Context& ctx, Message sentence);

}  // namespace gavel::web
