// The statements of a Polygon package: in each language the rendered page, or else the PDF, or else the LaTeX.
#include <map>
#include <optional>
#include <string>

#include "problems/formats/polygon/parts.hpp"
#include "problems/limits.hpp"
#include "problems/names.hpp"

namespace gavel::problems::polygon {
namespace {

std::optional<std::string> statement_path(const Entry& root, const Element& problem, const std::string& language) {
    for (const auto format : {StatementFormat::html, StatementFormat::pdf, StatementFormat::latex}) {
        for (const Element* statement : problem["statements"].all("statement")) {
            std::string path = statement->attribute("path");
            if (statement->attribute("language") == language && statement_format_of(path) == format &&
                root.find(path)) {
                return path;
            }
        }
    }
    return std::nullopt;
}

void add_pictures(Draft& draft, const Entry& folder) {
    for (const Entry& file : folder.children()) {
        if (is_picture_name(file.name())) {
            draft.definition.statement_files[file.name()] = draft.add(file);
        }
    }
}

}  // namespace

void read_statements(Draft& draft, const Entry& root, const Element& problem) {
    std::map<std::string, std::string> titles;
    for (const Element* statement : problem["statements"].all("statement")) {
        titles[statement->attribute("language")];
    }
    for (const Element* name : problem["names"].all("name")) {
        titles[name->attribute("language")] = name->attribute("value");
    }
    if (titles.size() > limits::list_length) {
        throw bad_input("problem.xml names more than {0} languages", limits::list_length);
    }
    for (const auto& [language, title] : titles) {
        const auto path = statement_path(root, problem, language);
        if (!path) {
            continue;
        }
        const Entry file = root.get(*path);
        if (statement_format_of(*path) == StatementFormat::html) {
            const FileKey key = draft.add_bytes(file.where(), statement_body(file.text(limits::text_size)));
            draft.definition.statements.push_back(
                {language_code(language).value_or(id_from(language)), title, StatementFormat::html, key});
        } else {
            draft.add_statement(file, language_code(language).value_or(id_from(language)), title);
        }
        add_pictures(draft, root.get(std::filesystem::path{*path}.parent_path().native()));
    }
    if (draft.definition.statements.empty()) {
        draft.definition.title = problem["names"]["name"].attribute("value");
    }
    for (const Element* tag : problem["tags"].all("tag")) {
        draft.definition.tags.push_back(tag->attribute("value"));
    }
    for (const Element* attachment : problem["files"]["attachments"].all("file")) {
        const Entry file = root.get(attachment->attribute("path"));
        draft.definition.attachments[file.name()] = draft.add(file);
    }
}

}  // namespace gavel::problems::polygon
