#include "judge/service/problems/text_editing.hpp"

#include <algorithm>
#include <cctype>

#include "judge/service/problems/revisions/editing_steps.hpp"
#include "judge/service/problems/revisions/revisions.hpp"
#include "judge/store/contents.hpp"
#include "problems/entry.hpp"
#include "problems/limits.hpp"
#include "problems/markdown/markdown.hpp"
#include "problems/names.hpp"
#include "support/strings.hpp"
#include "support/text.hpp"

namespace gavel::service {
namespace {

void check_names_and_sizes(const ProblemEdit& edit) {
    namespace limits = problems::limits;
    if (edit.language && !is_language_tag(*edit.language)) {
        throw bad_input("A statement's language is a code such as en or zh-CN.");
    }
    for (const auto& [name, path] : edit.pictures) {
        if (name.empty() || problems::is_junk(name) || name.find('/') != std::string::npos ||
            !is_plain_line(name, 60)) {
            throw bad_input("{0} cannot be the name of a picture.", name);
        }
        if (std::filesystem::file_size(path) > limits::text_size.bytes) {
            throw Refused{refuse(Refusal::Kind::too_large, "{0} is larger than the limit of {1} MB.", name,
                                 limits::text_size.in_mib())};
        }
    }
}

std::optional<Hash> store_markdown(App& app, const std::optional<std::string>& typed, const std::string& name,
                                   Time now) {
    const std::string text = typed ? problems::clean_text(*typed, name) : "";
    if (trimmed(text).empty()) {
        return std::nullopt;
    }
    problems::check_markdown(text);
    return store_bytes(app, text, now);
}

// One that is as the package has it is no edit, and the next import may change it.
bool is_other_text(const Task& task, const problems::FileKey& key, const Hash& content) {
    return !task.files.contains(key) || task.files.at(key) != content;
}

void relabel_statement(Task& task, const std::string& former, const std::string& language) {
    auto& statements = task.definition.statements;
    if (std::ranges::count(statements, language, &problems::Statement::language) > 0) {
        throw Refused{refuse(Refusal::Kind::conflict, "There is already a statement in the language {0}.", language)};
    }
    for (problems::Statement& statement : statements) {
        if (statement.language == former) {
            const Hash content = task.files.at(statement.file);
            statement.language = language;
            statement.file = add_edited_file(task, std::filesystem::path{statement.file}.filename().string(), content);
        }
    }
}

void edit_statement(Task& task, const ProblemEdit& edit, const std::optional<Hash>& stored) {
    auto& statements = task.definition.statements;
    const std::string language = edit.language.value_or(statements.empty() ? problems::language_of(*edit.statement)
                                                                           : statements.front().language);
    const auto old = std::ranges::find(statements, language, &problems::Statement::language);
    if (!stored) {
        std::erase_if(statements, [&](const problems::Statement& statement) { return statement.language == language; });
    } else if (old == statements.end() || is_other_text(task, old->file, *stored)) {
        put_statement(task.definition, {language, task.definition.title, problems::StatementFormat::markdown,
                                        add_edited_file(task, language + ".md", *stored)});
    }
}

}  // namespace

bool is_language_tag(std::string_view tag) {
    constexpr std::size_t longest = 12;
    return !tag.empty() && tag.size() <= longest &&
           std::ranges::all_of(tag, [](unsigned char c) { return std::isalnum(c) != 0 || c == '-'; });
}

EditedTexts store_texts(App& app, const ProblemEdit& edit, Time now) {
    check_names_and_sizes(edit);
    EditedTexts stored{store_markdown(app, edit.statement, "statement.md", now),
                       store_markdown(app, edit.editorial, "editorial.md", now)};
    for (const auto& [name, path] : edit.pictures) {
        stored.pictures[name] = store::put_contents(app.db(), std::vector{path}, now).front();
    }
    return stored;
}

void edit_texts(Task& task, const ProblemEdit& edit, const EditedTexts& stored) {
    problems::Definition& definition = task.definition;
    for (const std::string& name : edit.removed_pictures) {
        if (definition.statement_files.erase(name) == 0) {
            throw bad_input("This problem has no picture {0}.", name);
        }
    }
    for (const auto& [name, content] : stored.pictures) {
        definition.statement_files[name] = add_edited_file(task, name, content);
    }
    if (edit.former_language && edit.language && edit.former_language != edit.language) {
        relabel_statement(task, *edit.former_language, *edit.language);
    }
    if (edit.statement) {
        edit_statement(task, edit, stored.statement);
    }
    if (edit.editorial && !stored.editorial) {
        definition.editorial.clear();
    } else if (stored.editorial && is_other_text(task, definition.editorial, *stored.editorial)) {
        definition.editorial = add_edited_file(task, "editorial.md", *stored.editorial);
    }
}

}  // namespace gavel::service
