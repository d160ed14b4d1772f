#include "judge/service/problems/statement_files.hpp"

#include <algorithm>
#include <filesystem>
#include <functional>

#include "judge/service/problems/catalogue.hpp"
#include "judge/service/problems/editorial.hpp"
#include "problems/limits.hpp"

namespace gavel::service {
namespace {

using ReadText = std::function<std::string(const problems::FileKey&)>;

std::string text_of_statements(const problems::Definition& definition, const ReadText& read) {
    std::string texts;
    for (const problems::Statement& statement : definition.statements) {
        if (statement.format != problems::StatementFormat::pdf) {
            texts += read(statement.file);
        }
    }
    return texts;
}

// LaTeX may leave the extension out, and an address may spell odd characters otherwise.
bool names_file(std::string_view text, const std::filesystem::path& path, const problems::Definition& definition) {
    const bool has_latex =
        std::ranges::count(definition.statements, problems::StatementFormat::latex, &problems::Statement::format) > 0;
    const std::string name = has_latex ? path.stem() : path.filename();
    const auto odd = std::find_if(name.rbegin(), name.rend(), [](char c) { return c <= ' ' || c > 'z' || c == '&'; });
    return text.find(std::string{odd.base(), name.end()}) != std::string_view::npos;
}

}  // namespace

void drop_unused_statement_files(problems::Package& package) {
    problems::Definition& definition = package.definition;
    const ReadText read = [&](const problems::FileKey& key) { return read_file(package.files.at(key)); };
    const std::string texts =
        text_of_statements(definition, read) + (definition.editorial.empty() ? "" : read(definition.editorial));
    std::erase_if(definition.statement_files,
                  [&](const auto& file) { return !names_file(texts, file.first, definition); });
}

void check_statement_file_open(App& app, const Viewer& viewer, const Problem& problem, const std::string& name) {
    const auto task = task_of(app, problem.id);
    const problems::Definition& definition = task->definition;
    const ReadText read = [&](const problems::FileKey& key) {
        return read_content(app, task->files.at(key), problems::limits::text_size);
    };
    if (definition.editorial.empty() || !names_file(read(definition.editorial), name, definition) ||
        names_file(text_of_statements(definition, read), name, definition)) {
        return;
    }
    check_editorial_open(app, viewer, problem);
}

}  // namespace gavel::service
