#include "problems/formats/fps/statement.hpp"

#include <array>
#include <optional>
#include <string>

#include "problems/limits.hpp"
#include "problems/names.hpp"

namespace gavel::problems::fps {
namespace {

struct Section {
    const char* element;
    const char* english;
    const char* chinese;
};

constexpr std::array<Section, 4> sections{
    {{"description", "", ""}, {"input", "Input", "输入"}, {"output", "Output", "输出"}, {"hint", "Hint", "提示"}}};

// HUSTOJ marks a section that is Markdown in one of these ways.
std::optional<std::string_view> markdown_in(std::string_view text) {
    for (const std::string_view open :
         {"<span class='md'>", "<span class=\"md\">", "<div class='md'>", "<div class=\"md\">", "[md]"}) {
        if (text.starts_with(open)) {
            text.remove_prefix(open.size());
            return trimmed(text.substr(0, text.rfind(open == "[md]" ? "[/md]" : "</")));
        }
    }
    return std::nullopt;
}

// [code lang=c] ... [/code] holds source that nobody escaped.
std::string with_code_blocks(std::string_view html) {
    constexpr std::string_view close = "[/code]";
    std::string result;
    for (auto open = html.find("[code"); open != std::string_view::npos; open = html.find("[code")) {
        const auto start = html.find(']', open);
        const auto end = html.find(close, start);
        if (end == std::string_view::npos) {
            break;
        }
        const auto code = trimmed(html.substr(start + 1, end - start - 1));
        result.append(html.substr(0, open)).append("<pre>");
        result.append(replaced(replaced(code, "&", "&amp;"), "<", "&lt;")).append("</pre>");
        html.remove_prefix(end + close.size());
    }
    return result.append(html);
}

// Addresses often lack an extension, or lie about it.
std::string_view picture_extension(std::string_view bytes) {
    return bytes.starts_with("\xff\xd8") ? ".jpg"
           : bytes.starts_with("GIF8")   ? ".gif"
           : bytes.starts_with("RIFF")   ? ".webp"
           : bytes.starts_with("BM")     ? ".bmp"
           : bytes.starts_with('<')      ? ".svg"
                                         : ".png";
}

// Stores the item's pictures, and points the text at them.
std::string with_pictures(Draft& draft, const Element& item, std::string text) {
    const auto pictures = item.all("img");
    if (pictures.size() > limits::list_length) {
        throw bad_input("it has more than {0} pictures", limits::list_length);
    }
    for (const Element* picture : pictures) {
        const std::string address{trimmed((*picture)["src"].text)};
        const Element& data = (*picture)["base64"];
        if (address.empty() || !data) {
            continue;
        }
        const auto bytes = from_base64(Entry{*draft.workspace, data.file, "<base64>"}.bytes(limits::text_size));
        if (!bytes || bytes->empty()) {
            draft.leave_out(say("The picture {0:.200} is damaged.", address));
            continue;
        }
        const std::string name =
            fmt::format("picture-{}{}", draft.definition.statement_files.size() + 1, picture_extension(*bytes));
        draft.definition.statement_files[name] = draft.add_bytes(name, *bytes);
        for (const std::string& written : {address, replaced(address, "&", "&amp;")}) {
            for (const std::string_view around : {"\"\"", "''", "()"}) {
                text = replaced(text, around[0] + written + around[1], around[0] + name + around[1]);
            }
        }
        if (text.size() > limits::text_size.bytes) {
            throw bad_input("its statement is larger than {0} MB", limits::text_size.in_mib());
        }
    }
    return text;
}

}  // namespace

void read_statement(Draft& draft, const Element& item) {
    const std::string language = language_of(item["description"].text);
    const bool markdown = markdown_in(trimmed(item["description"].text)).has_value();
    std::string text;
    for (const Section& section : sections) {
        const std::string_view written = trimmed(item[section.element].text);
        const std::string_view body = markdown_in(written).value_or(written);
        const std::string_view heading = language == "en" ? section.english : section.chinese;
        if (body.empty()) {
            continue;
        }
        if (!heading.empty()) {
            text += markdown ? fmt::format("## {}\n\n", heading) : fmt::format("<h2>{}</h2>\n", heading);
        }
        if (markdown) {
            text.append(body).append("\n\n");
        } else {
            // Without any tag it is plain text, whose line ends matter.
            const bool plain = body.find("</") == std::string_view::npos && body.find("<br") == std::string_view::npos;
            text += fmt::format("<div>{}</div>\n", plain ? replaced(body, "\n", "<br>\n") : with_code_blocks(body));
        }
    }
    if (!text.empty()) {
        draft.definition.statements.push_back({.language = language,
                                               .format = markdown ? StatementFormat::markdown : StatementFormat::html,
                                               .file = draft.add_bytes("statement", with_pictures(draft, item, text))});
    }
}

}  // namespace gavel::problems::fps
