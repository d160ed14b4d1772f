#include "judge/service/problems/problem_editing.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <vector>

#include "judge/service/problems/naming.hpp"
#include "judge/service/problems/ownership.hpp"
#include "judge/service/problems/revisions/editing_steps.hpp"
#include "judge/service/problems/revisions/revisions.hpp"
#include "judge/store/admin_actions.hpp"
#include "judge/store/contents.hpp"
#include "judge/store/problems.hpp"
#include "problems/comparison_flags.hpp"
#include "problems/entry.hpp"
#include "problems/limits.hpp"
#include "problems/names.hpp"
#include "support/strings.hpp"
#include "support/text.hpp"

namespace gavel::service {
namespace {

constexpr std::size_t longest_title = 200;
constexpr std::chrono::seconds first_time_limit{1};

bool is_language_tag(std::string_view tag) {
    constexpr std::size_t longest = 12;
    return !tag.empty() && tag.size() <= longest &&
           std::ranges::all_of(tag, [](unsigned char c) { return std::isalnum(c) != 0 || c == '-'; });
}

void check_problem_title(std::string_view title) {
    if (trimmed(title).empty() || !is_plain_line(title, longest_title)) {
        throw bad_input("A title is one line of at most {0} characters.", longest_title);
    }
}

void check_problem_edit(const ProblemEdit& edit) {
    namespace limits = problems::limits;
    if (edit.title) {
        check_problem_title(*edit.title);
    }
    if (edit.time_limit && (edit.time_limit->count() < 1 || *edit.time_limit > limits::time_limit)) {
        throw bad_input("The time limit must be between 0.001 and {0} seconds.", limits::time_limit.count());
    }
    if (edit.memory_limit && (*edit.memory_limit < mib(1) || *edit.memory_limit > limits::memory_limit)) {
        throw bad_input("The memory limit must be between 1 and {0} MiB.", limits::memory_limit.in_mib());
    }
    if (edit.difficulty && (*edit.difficulty < 0 || *edit.difficulty > limits::difficulty)) {
        throw bad_input("The difficulty is from 1 to {0}.", limits::difficulty);
    }
    if (edit.language && !is_language_tag(*edit.language)) {
        throw bad_input("A statement's language is a code such as en or zh-CN.");
    }
    for (const auto& [name, path] : edit.pictures) {
        if (name.empty() || problems::is_junk(name) || name.find('/') != std::string::npos ||
            !is_plain_line(name, 60)) {
            throw bad_input("{0} cannot be the name of a picture.", name);
        }
        if (std::filesystem::file_size(path) > limits::text_size.bytes) {
            throw Refused{refuse(Refusal::Kind::too_large, "{0} is larger than the limit of {1} MiB.", name,
                                 limits::text_size.in_mib())};
        }
    }
}

// The options that would make the edit on the command line.
std::string options_of(const ProblemEdit& edit) {
    std::string options;
    const auto add = [&](std::string_view option, const auto& value, const auto& shown) {
        options += value ? fmt::format(" --{} {}", option, shown(*value)) : "";
    };
    const auto quoted = [](const std::string& text) { return fmt::format("\"{}\"", trimmed(text)); };
    const auto file = [](const std::string& /*text*/) { return "FILE"; };
    add("title", edit.title, quoted);
    add("time-limit", edit.time_limit, [](auto time) { return std::chrono::duration<double>{time}.count(); });
    add("memory-limit", edit.memory_limit, std::mem_fn(&ByteSize::in_mib));
    add("compare", edit.compare, [](Compare compare) { return name_of(compare); });
    add("tolerance", edit.tolerance, std::identity{});
    add("tags", edit.tags, quoted);
    add("difficulty", edit.difficulty, std::identity{});
    add("input-file", edit.input_file, quoted);
    add("output-file", edit.output_file, quoted);
    add("statement", edit.statement, file);
    add("language", edit.language, std::identity{});
    add("editorial", edit.editorial, file);
    for (const auto& [name, path] : edit.pictures) {
        options += " --picture " + name;
    }
    return options + (!edit.hidden ? "" : *edit.hidden ? " --hidden" : " --visible");
}

struct EditedTexts {
    std::optional<Hash> statement;
    std::optional<Hash> editorial;
    std::map<std::string, Hash> pictures;
};

EditedTexts store_texts(App& app, const ProblemEdit& edit, Time now) {
    EditedTexts stored;
    if (edit.statement) {
        stored.statement = store_bytes(app, problems::clean_text(*edit.statement, "statement.md"), now);
    }
    if (edit.editorial && !trimmed(*edit.editorial).empty()) {
        stored.editorial = store_bytes(app, problems::clean_text(*edit.editorial, "editorial.md"), now);
    }
    for (const auto& [name, path] : edit.pictures) {
        stored.pictures[name] = store::put_contents(app.db(), std::vector{path}, now).front();
    }
    return stored;
}

void edit_texts(Task& task, const ProblemEdit& edit, const EditedTexts& stored) {
    problems::Definition& definition = task.definition;
    // A form sends every text. One that is as the package has it is no edit, and the next import may change it.
    const auto differs = [&](const problems::FileKey& key, const Hash& content) {
        return !task.files.contains(key) || task.files.at(key) != content;
    };
    for (const auto& [name, content] : stored.pictures) {
        definition.statement_files[name] = add_edited_file(task, name, content);
    }
    if (stored.statement) {
        const auto& statements = definition.statements;
        const std::string language = edit.language.value_or(statements.empty() ? problems::language_of(*edit.statement)
                                                                               : statements.front().language);
        const auto old = std::ranges::find(statements, language, &problems::Statement::language);
        if (old == statements.end() || differs(old->file, *stored.statement)) {
            put_statement(definition, {language, definition.title, problems::StatementFormat::markdown,
                                       add_edited_file(task, language + ".md", *stored.statement)});
        }
    }
    if (edit.editorial && !stored.editorial) {
        definition.editorial.clear();
    } else if (stored.editorial && differs(definition.editorial, *stored.editorial)) {
        definition.editorial = add_edited_file(task, "editorial.md", *stored.editorial);
    }
}

std::string data_file_name(std::string_view typed, std::string_view stream) {
    constexpr std::size_t longest = 64;
    const std::string_view name = trimmed(typed);
    const auto is_plain = [](unsigned char c) { return std::isalnum(c) != 0 || c == '.' || c == '_' || c == '-'; };
    if (name.size() > longest || name.starts_with('.') || !std::ranges::all_of(name, is_plain)) {
        throw bad_input("{0} cannot be the name of a program's file. Give one such as sum.in, with no folder.", name);
    }
    return std::string{name == stream ? "" : name};
}

void edit_data_files(problems::Definition& definition, const ProblemEdit& edit) {
    definition.input_file = edit.input_file ? data_file_name(*edit.input_file, "stdin") : definition.input_file;
    definition.output_file = edit.output_file ? data_file_name(*edit.output_file, "stdout") : definition.output_file;
    if (definition.input_file.empty() && definition.output_file.empty()) {
        return;
    }
    if (definition.input_file == definition.output_file) {
        throw bad_input("The input and the output need different files.");
    }
    if (definition.checker && definition.checker->interactive) {
        throw bad_input("An interactive problem has no input or output file.");
    }
}

void edit_settings(ProblemState& state, const ProblemEdit& edit) {
    problems::Definition& definition = state.task.definition;
    if (edit.title) {
        set_title(definition, trimmed(*edit.title));
    }
    definition.time_limit = edit.time_limit ? edit.time_limit : definition.time_limit;
    definition.memory_limit = edit.memory_limit.value_or(definition.memory_limit);
    definition.difficulty = edit.difficulty.value_or(definition.difficulty);
    edit_data_files(definition, edit);
    if (edit.tags) {
        definition.tags = parse_tags(*edit.tags);
    }
    if (edit.compare || edit.tolerance) {
        if (definition.checker) {
            throw bad_input("This problem has a checker, which decides what is right.");
        }
        set_comparison_flags(state, changed_flags(definition.checker_args, edit.compare, edit.tolerance));
    }
}

}  // namespace

OrRefusal<ProblemId> create_problem(App& app, const Viewer& admin, std::string_view title,
                                    const std::optional<ProblemId>& id) {
    return refusing([&] {
        check_problem_title(title);
        const ProblemId wanted = id.value_or(problems::id_from(trimmed(title)));
        check_problem_id(wanted);
        store::Transaction transaction{app.db()};
        ProblemId given = free_problem_id(app, wanted);
        if (id && given != *id) {
            throw Refused{refuse(Refusal::Kind::conflict, "There is already a problem {0}.", *id)};
        }
        ProblemState state;
        state.task.definition.title = trimmed(title);
        state.task.definition.time_limit = first_time_limit;
        state.task.definition.checker_args = problems::auto_comparison();
        store::add_revision(app.db(), given, state,
                            {.made_at = admin.now, .author = author_name(admin), .changes = {say("Created")}});
        store::set_hidden(app.db(), given, true);
        claim_problem(app, admin, given);
        store::record_action(app.db(), admin, "problem create " + given);
        transaction.commit();
        return given;
    });
}

OrRefusal<> edit_problem(App& app, const Viewer& admin, const EditableProblem& problem, const ProblemEdit& edit) {
    return refusing([&] {
        check_problem_edit(edit);
        const EditedTexts stored = store_texts(app, edit, admin.now);
        revise_problem(app, admin, problem, "problem edit " + problem.id + options_of(edit), [&](ProblemState& next) {
            edit_settings(next, edit);
            edit_texts(next.task, edit, stored);
            if (edit.hidden == false && next.task.tests.empty()) {
                throw Refused{refuse(Refusal::Kind::conflict,
                                     "A problem needs a test with an answer before students can see it.")};
            }
            if (edit.hidden) {
                store::set_hidden(app.db(), problem.id, *edit.hidden);
            }
        }).value();
    });
}

}  // namespace gavel::service
