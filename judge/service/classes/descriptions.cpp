#include "judge/service/classes/descriptions.hpp"

#include "judge/service/contests/admission.hpp"
#include "judge/service/problems/rendering.hpp"
#include "problems/markdown/markdown.hpp"
#include "support/strings.hpp"
#include "support/text.hpp"

namespace gavel::service {

std::string checked_description(const std::string& typed) {
    constexpr ByteSize longest = kib(16);
    auto text = replaced(valid_utf8(typed), "\r\n", "\n");
    if (text.size() > longest.bytes) {
        throw Refused{
            refuse(Refusal::Kind::too_large, "The text is longer than the limit of {0} KB.", longest.in_kib())};
    }
    problems::check_markdown(text);
    return text;
}

std::string description_html(App& app, const Viewer& viewer, const contest::Contest& homework) {
    if (homework.description.empty() || exam_under_way(app, *calendar_of(app), viewer) != nullptr) {
        return "";
    }
    const std::string base = "/problems/";
    const auto render = [&] {
        return std::make_shared<const RenderedMarkdown>(
            RenderedMarkdown{.html = problems::markdown_to_html(homework.description, base)});
    };
    return app.rendered_texts.get({hash_of(homework.description), base}, {}, render)->html;
}

}  // namespace gavel::service
