#include "problems/formats/graders.hpp"

#include <algorithm>

#include "problems/limits.hpp"
#include "problems/names.hpp"

namespace gavel::problems {
namespace {

// The first of the names that a line of the sources imports, in Python, Pascal, Rust or JavaScript.
std::string imported_name(const std::vector<Entry>& sources, const std::vector<std::string>& names) {
    std::vector<std::string> imported;
    for (const Entry& source : sources) {
        std::string text = lower_case(source.bytes(limits::text_size));
        std::ranges::replace_if(
            text, [](char c) { return std::string_view{",;()'\"./"}.find(c) != std::string::npos; }, ' ');
        for (const std::string_view line : lines_of(text)) {
            const std::vector<std::string> words = words_of(line);
            constexpr std::array<std::string_view, 4> keywords{"import", "uses", "mod", "require"};
            if (std::ranges::find_first_of(words, keywords) != words.end()) {
                imported.insert(imported.end(), words.begin(), words.end());
            }
        }
    }
    const auto found = std::ranges::find_first_of(names, imported, {}, lower_case);
    return found != names.end() ? *found : names.empty() ? "" : names.front();
}

}  // namespace

void add_graders(Draft& draft, const std::vector<Entry>& sources, const std::string& main,
                 const std::vector<std::string>& submission_names) {
    Definition& definition = draft.definition;
    for (const Entry& file : sources) {
        if (const auto language = language_of_source(file.name())) {
            definition.included[*language][file.name()] = draft.add(file);
        } else {
            draft.leave_out(say("{0} is left out: {1}", file.where(), say("its language is not known")));
        }
    }
    for (const auto& [language, files] : definition.included) {
        definition.languages.push_back(language);
    }
    if (definition.languages.empty()) {
        throw bad_input("there is no grader in a language that is known");
    }
    definition.grader_names = {main, imported_name(sources, submission_names)};
    draft.leave_out(say("Submissions are compiled with the package's grader, so only these languages are taken: {0}.",
                        fmt::to_string(fmt::join(definition.languages, ", "))));
}

void add_submission_resources(Draft& draft, const std::vector<Entry>& files) {
    Definition& definition = draft.definition;
    Folder resources;
    for (const Entry& file : files) {
        if (!file.is_folder() && resources.emplace(file.name(), draft.add(file)).second) {
            definition.submission_rules.resources.push_back(file.name());
        }
    }
    if (!resources.empty() && definition.included.empty()) {
        definition.included["default"] = {};
    }
    for (auto& [language, folder] : definition.included) {
        folder.insert(resources.begin(), resources.end());
    }
}

bool has_grader_for(const Definition& definition, std::string_view name) {
    return definition.included.contains(language_of_source(name).value_or(""));
}

}  // namespace gavel::problems
