// Translates what judging reports. Results are stored, sent by workers and given to programs as English sentences, also
// by earlier releases, so each sentence is recognised by its pattern on the way to a page.
#pragma once

#include <string>
#include <string_view>

#include "web/view/locale.hpp"

namespace gavel::web {

// Line by line. What is not the judge's own, such as a compiler's or a checker's message, stays as it is.
[[nodiscard]] std::string translate_report(Locale locale, std::string_view report);

// With any report that it quotes.
[[nodiscard]] std::string translate_message(Locale locale, const Message& message);

}  // namespace gavel::web
