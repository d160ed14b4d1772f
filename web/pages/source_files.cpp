#include "web/pages/source_files.hpp"

#include "judge/model/main_file.hpp"
#include "support/html.hpp"
#include "support/strings.hpp"
#include "web/http/syntax.hpp"
#include "web/view/quantities.hpp"

namespace gavel::web {
namespace {

std::string anchor_ending(const Source& source, const std::string& file) {
    const auto other = source.others.find(file);
    return other == source.others.end() ? "" : fmt::format("-{}", std::distance(source.others.begin(), other) + 1);
}

// Built here rather than by the template, which would need an object for each of up to 250,000 lines.
std::string numbered_lines(std::string_view bytes, std::string_view start, std::string_view ending) {
    std::string html;
    int number = 0;
    for (const auto line : lines_of(bytes)) {
        html +=
            fmt::format("<span class=\"line\" id=\"{}L{}{}\">{}\n</span>", start, ++number, ending, escape_html(line));
    }
    return html;
}

Data file_data(const Context& ctx, SubmissionId id, const Source& source, const std::string& name,
               std::string_view anchor_start) {
    const auto* language = config::find_language(ctx.app.languages, source.language);
    const bool is_code =
        language != nullptr && (name.empty() || is_header_name(name) || is_in_language(name, *language));
    const std::string& bytes = source.file(name);
    return {{"name", name},
            {"first", name == source.name},
            {"size", size_text(ByteSize{bytes.size()})},
            {"download", http::with_query(fmt::format("/submissions/{}/source", number(id)), {{"file", name}})},
            {"mode", is_code ? language->editor_mode : ""},
            {"lines", source.is_outputs() ? "" : numbered_lines(bytes, anchor_start, anchor_ending(source, name))}};
}

}  // namespace

Data source_data(const Context& ctx, SubmissionId id, const Source& source, std::string_view anchor_start) {
    List files;
    files.push_back(file_data(ctx, id, source, source.name, anchor_start));
    for (const auto& [name, bytes] : source.others) {
        files.push_back(file_data(ctx, id, source, name, anchor_start));
    }
    return {{"files", std::move(files)}, {"several", !source.others.empty()}, {"outputs", source.is_outputs()}};
}

std::string line_anchor(const Source& source, const std::string& file, int line) {
    return fmt::format("L{}{}", line, anchor_ending(source, file));
}

}  // namespace gavel::web
