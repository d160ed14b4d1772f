#include "web/pages/sentence.hpp"

#include "support/html.hpp"
#include "web/view/locale.hpp"

namespace gavel::web {

std::string sentence_html(const Context& ctx, Message sentence) {
    if (sentence.pattern.empty()) {
        return escape_html(sentence.quotation);
    }
    for (Message& argument : sentence.arguments) {
        argument = as_message(escape_html(ctx.message(argument)));
    }
    return sentence.translated([&](const std::string& english) {
        std::string pattern;
        bool in_code = false;
        for (const char letter : escape_html(translate(ctx.locale, english))) {
            in_code = in_code != (letter == '`');
            pattern += letter != '`' ? std::string{letter} : in_code ? "<code>" : "</code>";
        }
        return pattern;
    });
}

}  // namespace gavel::web
