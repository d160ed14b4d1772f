#include "judge/service/problems/rendering.hpp"

#include "judge/service/problems/catalogue.hpp"
#include "problems/limits.hpp"
#include "problems/markdown/markdown.hpp"

namespace gavel::service {

std::shared_ptr<const RenderedMarkdown> rendered_markdown(App& app, const Hash& content, const std::string& base) {
    return app.rendered_texts.get({content, base}, {}, [&] {
        const std::string source = read_content(app, content, problems::limits::text_size);
        try {
            return std::make_shared<const RenderedMarkdown>(
                RenderedMarkdown{problems::markdown_to_html(source, base), problems::markdown_with_raw_html(source)});
        } catch (const Refused& error) {
            return std::make_shared<const RenderedMarkdown>(RenderedMarkdown{.failure = error.refusal});
        }
    });
}

}  // namespace gavel::service
