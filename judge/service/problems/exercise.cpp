#include "judge/service/problems/exercise.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "judge/service/problems/catalogue.hpp"
#include "judge/service/problems/revisions/file_keys.hpp"
#include "judge/service/problems/revisions/revisions.hpp"
#include "judge/store/contents.hpp"
#include "problems/entry.hpp"
#include "problems/exercise_rules.hpp"
#include "problems/limits.hpp"
#include "problems/names.hpp"

namespace gavel::service {
namespace {

std::string code_of_language(const App& app, const std::string& typed) {
    const std::string name = problems::programming_language_named(typed);
    std::set<std::string> codes;
    for (const config::Language& language : app.languages) {
        if (language.id == name || language.icpc_code == name) {
            return language.icpc_code;
        }
        codes.insert(language.icpc_code);
    }
    throw bad_input("There is no language {0}. Choose one of: {1}.", typed, fmt::to_string(fmt::join(codes, ", ")));
}

std::vector<std::string> codes_of_languages(const App& app, std::string_view list) {
    std::vector<std::string> codes;
    for (const std::string& name : problems::rule_words_in(replaced(lower_case(list), "python 3", "python3"))) {
        if (std::string code = code_of_language(app, name); std::ranges::count(codes, code) == 0) {
            codes.push_back(std::move(code));
        }
    }
    return codes;
}

}  // namespace

std::string name_of_language_code(const App& app, const std::string& code) {
    const auto language = std::ranges::find(app.languages, code, &config::Language::icpc_code);
    return language == app.languages.end() ? code : language->name;
}

std::string language_names(const App& app, const problems::Definition& definition) {
    std::vector<std::string> names;
    std::ranges::transform(definition.languages, std::back_inserter(names),
                           [&](const std::string& code) { return name_of_language_code(app, code); });
    return fmt::to_string(fmt::join(names, ", "));
}

std::string starter_code(App& app, const Task& task, std::string_view language) {
    const config::Language* known = config::find_language(app.languages, language);
    const problems::Folder& starters = task.definition.starters;
    const auto starter = known != nullptr ? starters.find(known->icpc_code) : starters.end();
    return starter == starters.end()
               ? ""
               : read_content(app, task.files.at(starter->second), problems::limits::starter_size);
}

ExerciseFiles store_exercise_files(App& app, const ProblemEdit& edit, Time now) {
    ExerciseFiles stored;
    for (const auto& [language, typed] : edit.starters) {
        const std::string text = problems::clean_text(typed, "starter");
        stored.starters[code_of_language(app, language)] =
            trimmed(text).empty() ? std::nullopt : std::optional{store_bytes(app, text, now)};
    }
    for (const auto& [name, path] : edit.data_files) {
        if (std::filesystem::file_size(path) > problems::limits::data_files_size.bytes) {
            throw Refused{refuse(Refusal::Kind::too_large, "{0} is larger than the limit of {1} MB.", name,
                                 problems::limits::data_files_size.in_mib())};
        }
        stored.data_files[name] = store::put_contents(app.db(), std::vector{path}, now).front();
    }
    return stored;
}

void edit_exercise(App& app, Task& task, const ProblemEdit& edit, const ExerciseFiles& stored) {
    problems::Definition& definition = task.definition;
    if (edit.languages) {
        definition.languages = codes_of_languages(app, *edit.languages);
        if (definition.calls && definition.languages != std::vector{definition.calls->language}) {
            throw bad_input("Calls are judged in the solution's language alone.");
        }
    }
    if (edit.forbidden_words) {
        definition.forbidden_words = problems::rule_words_in(*edit.forbidden_words);
    }
    if (edit.required_words) {
        definition.required_words = problems::rule_words_in(*edit.required_words);
    }
    for (const auto& [language, content] : stored.starters) {
        if (content) {
            definition.starters[language] = add_edited_file(task, "starter", *content);
        } else {
            definition.starters.erase(language);
        }
    }
    for (const std::string& name : edit.removed_data_files) {
        if (definition.data_files.erase(name) == 0) {
            throw bad_input("This problem has no data file {0}.", name);
        }
    }
    for (const auto& [name, content] : stored.data_files) {
        definition.data_files[name] = add_edited_file(task, name, content);
    }
    problems::check_exercise(definition,
                             [&](const problems::FileKey& key) { return size_of_content(app, task.files.at(key)); });
}

}  // namespace gavel::service
