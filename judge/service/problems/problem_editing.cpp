#include "judge/service/problems/problem_editing.hpp"

#include <algorithm>
#include <cctype>
#include <vector>

#include "judge/service/problems/catalogue.hpp"
#include "judge/service/problems/exporting.hpp"
#include "judge/store/admin_actions.hpp"
#include "judge/store/contents.hpp"
#include "judge/store/problems.hpp"
#include "problems/entry.hpp"
#include "problems/limits.hpp"
#include "support/strings.hpp"
#include "support/text.hpp"

namespace gavel::service {
namespace {

// No key that a reader makes starts like this.
constexpr std::string_view edited_key = "/edited/";
constexpr std::size_t longest_title = 200;

bool is_language_tag(std::string_view tag) {
    constexpr std::size_t longest = 12;
    return !tag.empty() && tag.size() <= longest &&
           std::ranges::all_of(tag, [](unsigned char c) { return std::isalnum(c) != 0 || c == '-'; });
}

OrRefusal<> check_problem_edit(const ProblemEdit& edit) {
    namespace limits = problems::limits;
    using enum Refusal::Kind;
    if (edit.title && (trimmed(*edit.title).empty() || !is_plain_line(*edit.title, longest_title))) {
        return refuse(invalid, "A title is one line of at most {0} characters.", longest_title);
    }
    if (edit.time_limit && (edit.time_limit->count() < 1 || *edit.time_limit > limits::time_limit)) {
        return refuse(invalid, "The time limit must be between 0.001 and {0} seconds.", limits::time_limit.count());
    }
    if (edit.memory_limit && (*edit.memory_limit < mib(1) || *edit.memory_limit > limits::memory_limit)) {
        return refuse(invalid, "The memory limit must be between 1 and {0} MiB.", limits::memory_limit.in_mib());
    }
    if (edit.language && !is_language_tag(*edit.language)) {
        return refuse(invalid, "A statement's language is a code such as en or zh-CN.");
    }
    for (const auto& [name, path] : edit.pictures) {
        if (name.empty() || problems::is_junk(name) || name.find('/') != std::string::npos ||
            !is_plain_line(name, 60)) {
            return refuse(invalid, "{0} cannot be the name of a picture.", name);
        }
        if (std::filesystem::file_size(path) > limits::text_size.bytes) {
            return refuse(too_large, "{0} is larger than the limit of {1} MiB.", name, limits::text_size.in_mib());
        }
    }
    return {};
}

void put_statement(problems::Definition& definition, const problems::Statement& statement) {
    const auto old = std::ranges::find(definition.statements, statement.language, &problems::Statement::language);
    if (old == definition.statements.end()) {
        definition.statements.push_back(statement);
    } else {
        *old = {statement.language, old->title, statement.format, statement.file};
    }
}

void set_title(problems::Definition& definition, std::string_view title) {
    // A title that was not translated follows.
    for (problems::Statement& statement : definition.statements) {
        if (statement.title == definition.title) {
            statement.title = title;
        }
    }
    definition.title = title;
}

// Changes the task, and returns the options that would do so on the command line. `stored` has the pictures' hashes,
// then the statement's.
std::string apply_problem_edit(Task& task, const ProblemEdit& edit, const std::vector<Hash>& stored) {
    problems::Definition& definition = task.definition;
    std::string options;
    if (edit.title) {
        set_title(definition, trimmed(*edit.title));
        options += fmt::format(" --title \"{}\"", definition.title);
    }
    if (edit.time_limit) {
        definition.time_limit = edit.time_limit;
        options += fmt::format(" --time-limit {}", std::chrono::duration<double>{*edit.time_limit}.count());
    }
    if (edit.memory_limit) {
        definition.memory_limit = *edit.memory_limit;
        options += fmt::format(" --memory-limit {}", edit.memory_limit->in_mib());
    }
    for (auto hash = stored.begin(); const auto& [name, path] : edit.pictures) {
        task.files[definition.statement_files[name] = fmt::format("{}pictures/{}", edited_key, name)] = *hash++;
        options += " --picture " + name;
    }
    if (edit.statement) {
        const std::string language =
            edit.language.value_or(definition.statements.empty() ? "en" : definition.statements.front().language);
        const problems::FileKey key = fmt::format("{}{}.md", edited_key, language);
        task.files[key] = stored.back();
        put_statement(definition, {language, definition.title, problems::StatementFormat::markdown, key});
        options += " --statement --language " + language;
    }
    if (edit.hidden) {
        options += *edit.hidden ? " --hidden" : " --visible";
    }
    return options;
}

}  // namespace

OrRefusal<> edit_problem(App& app, const Viewer& admin, const Problem& problem, const ProblemEdit& edit) {
    if (auto check = check_problem_edit(edit); !check) {
        return check;
    }
    const TemporaryDirectory folder;
    std::vector<std::filesystem::path> files;
    files.reserve(edit.pictures.size() + 1);
    for (const auto& [name, path] : edit.pictures) {
        files.push_back(path);
    }
    if (edit.statement) {
        try {
            write_file(files.emplace_back(folder.path() / "statement"),
                       problems::clean_text(*edit.statement, "The statement"));
        } catch (const Refused& error) {
            return refuse(Refusal::Kind::invalid, "{0}.", error.what());
        }
    }
    const std::vector<Hash> stored = store::put_contents(app.db(), files, admin.now);

    store::Transaction transaction{app.db()};
    Task task = store::load_task(app.db(), problem.id);
    const std::string options = apply_problem_edit(task, edit, stored);
    store::update_definition(app.db(), problem.id, task);
    if (edit.hidden) {
        store::set_hidden(app.db(), problem.id, *edit.hidden);
    }
    store::record_action(app.db(), admin, "problem edit " + problem.id + options);
    transaction.commit();
    return {};
}

void keep_edited_statements(App& app, const ProblemId& id, problems::Package& next,
                            const std::filesystem::path& folder) {
    const auto task = task_of(app, id);
    const auto keep = [&](const problems::FileKey& key) {
        if (key.starts_with(edited_key)) {
            next.files[key] = content_as_file(app, task->files.at(key), folder);
        }
        return key.starts_with(edited_key);
    };
    for (const problems::Statement& statement : task->definition.statements) {
        if (keep(statement.file)) {
            put_statement(next.definition, statement);
        }
    }
    for (const auto& [name, key] : task->definition.statement_files) {
        if (keep(key)) {
            next.definition.statement_files[name] = key;
        }
    }
}

}  // namespace gavel::service
