// The statements of a package, their pictures, and its attachments.
#include <map>
#include <optional>
#include <string>
#include <utility>

#include "problems/formats/icpc/context.hpp"
#include "problems/limits.hpp"
#include "problems/names.hpp"

namespace gavel::problems::icpc {
namespace {

// Of problem.<language>.<type>, or of problem.<type>, which is in English.
std::optional<std::string> statement_language(const std::string& name) {
    const std::string stem = without_extension(name);
    if (!statement_format_of(name) || name.find('/') != std::string::npos) {
        return std::nullopt;
    }
    if (stem == "problem") {
        return "en";
    }
    constexpr std::string_view prefix = "problem.";
    return stem.starts_with(prefix) && stem.size() > prefix.size() ? std::optional{stem.substr(prefix.size())}
                                                                   : std::nullopt;
}

std::string latex_title(std::string_view text) {
    constexpr std::string_view plain = "plainproblemname:";
    if (const auto at = text.find(plain); at != std::string_view::npos) {
        text.remove_prefix(at + plain.size());
        return std::string{trimmed(text.substr(0, text.find('\n')))};
    }
    constexpr std::string_view command = "\\problemname{";
    const auto at = text.find(command);
    std::string title;
    int depth = 1;
    for (const char c : at == std::string_view::npos ? "" : text.substr(at + command.size(), limits::value_length)) {
        depth += static_cast<int>(c == '{') - static_cast<int>(c == '}');
        if (depth == 0) {
            break;
        }
        if (c != '{' && c != '}' && c != '$') {
            title += c == '~' || c == '\n' ? ' ' : c;
        }
    }
    for (const std::string_view escaped : {"\\&", "\\#", "\\%", "\\_", "\\ "}) {
        title = replaced(title, escaped, escaped.substr(1));
    }
    return std::string{trimmed(title)};
}

void read_statement(Context& context, const Entry& file, const std::string& language) {
    const Setting names = context.metadata["name"];
    const auto format = statement_format_of(file.name());
    std::string title = names.is_map() ? names[language].text() : "";
    if (title.empty() && format == StatementFormat::latex && (language != "en" || !names)) {
        title = latex_title(file.bytes(limits::text_size));
    }
    if (title.empty() || !is_utf8(title)) {
        title = context.draft.definition.title;
    }
    context.draft.add_statement(file, language, title);

    const FileKey key = context.draft.definition.statements.back().file;
    if (format == StatementFormat::latex) {
        context.fill_constants(key, "\\constant{", "}");
        context.fill_constants(key);  // As the format's own example writes them.
    } else if (format == StatementFormat::markdown) {
        // The page puts all samples after the text.
        const auto constants = context.constants;
        context.constants.insert({{"nextsample", ""}, {"remainingsamples", ""}});
        context.fill_constants(key);
        context.constants = constants;
    }
}

}  // namespace

void read_statements(Context& context) {
    Definition& definition = context.draft.definition;
    auto folder = context.root.find("statement");
    if (!folder) {
        folder = context.root.find("problem_statement");
    }

    std::map<std::string, Entry> chosen;
    for (const auto& [name, file] : folder ? folder->files() : std::map<std::string, Entry>{}) {
        const auto language = statement_language(name);
        if (!language) {
            // Legacy packages keep the slides that give the solution away beside the statement.
            if (!lower_case(name).starts_with("solution") || !statement_format_of(name)) {
                definition.statement_files[name] = context.draft.add(file);
            }
        } else if (const auto [place, added] = chosen.emplace(*language, file); !added) {
            const bool better = statement_format_of(name) < statement_format_of(place->second.name());
            const Entry other = better ? std::exchange(place->second, file) : file;
            context.draft.leave_out(say("{0} gives way to {1}.", other.where(), place->second.name()));
        }
    }
    // DOMjudge keeps the finished statement at the top.
    for (const char* name : {"problem.pdf", "problem.html", "problem.md", "problem.txt"}) {
        if (const auto file = context.root.find(name); file && chosen.empty()) {
            chosen.emplace("en", *file);
        }
    }
    for (const auto& [language, file] : chosen) {
        read_statement(context, file, language);
    }

    for (const Entry& file : context.root.children_of("solution")) {
        if (extension_of(file.name()) == ".md" && (definition.editorial.empty() || file.name() == "solution.en.md")) {
            definition.editorial = context.draft.add_bytes(file.where(), file.text(limits::text_size));
        } else if (is_picture_name(file.name()) && !definition.statement_files.contains(file.name())) {
            definition.statement_files[file.name()] = context.draft.add(file);
        }
    }
    if (const auto attachments = context.root.find("attachments")) {
        definition.attachments = context.draft.add_folder(*attachments);
    }
}

}  // namespace gavel::problems::icpc
