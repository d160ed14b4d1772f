#include "problems/formats/extras.hpp"

#include <boost/describe/enum_from_string.hpp>
#include <fmt/ranges.h>

#include "problems/exercise_rules.hpp"
#include "problems/limits.hpp"

namespace gavel::problems {

namespace {

void read_exercise(Definition& definition, const Setting& extras, const ProgramAt& program_at) {
    const auto words = [&](std::string_view key) {
        return rule_words_in(fmt::to_string(fmt::join(extras[key].words(), " ")));
    };
    definition.forbidden_words = words("forbidden_words");
    definition.required_words = words("required_words");
    for (const auto& [language, path] : extras["starters"].entries()) {
        const Folder files = program_at(path).files;
        if (files.size() != 1) {
            throw bad_input("{0}: starter code is one file", path.where());
        }
        definition.starters[language] = files.begin()->second;
    }
    for (const Setting& path : extras["data_files"].items()) {
        definition.data_files.merge(program_at(path).files);
    }
}

}  // namespace

void read_extras(Draft& draft, const Setting& extras, const ProgramAt& program_at,
                 std::vector<std::string_view> other_keys) {
    other_keys.insert(other_keys.end(),
                      {"solver", "generator", "shrinker", "visualizer", "include", "secret_tests", "title", "tags",
                       "difficulty", "input_file", "output_file", "grader_token", "code_tests", "calls", "starters",
                       "data_files", "forbidden_words", "required_words"});
    draft.leave_out(extras.unknown_keys(other_keys));

    Definition& definition = draft.definition;
    const Folder shared = extras["include"] ? program_at(extras["include"]).files : Folder{};
    for (const auto& [key, tool] : {std::pair{"solver", &definition.solver},
                                    {"generator", &definition.generator},
                                    {"shrinker", &definition.shrinker},
                                    {"visualizer", &definition.visualizer}}) {
        if (extras[key]) {
            tool->emplace(program_at(extras[key])).files.insert(shared.begin(), shared.end());
        }
    }
    for (Validator& validator : definition.validators) {
        validator.program.files.insert(shared.begin(), shared.end());
    }
    for (const Setting& test : extras["secret_tests"].items()) {
        if (test["name"].text().empty() || test["mode"].text().empty()) {
            throw bad_input("{0}: each needs a name and a mode", test.where());
        }
        definition.secret_tests.push_back({test["name"].text(), test["mode"].text()});
    }

    read_exercise(definition, extras, program_at);
    draft.use_files(extras["input_file"].text(), extras["output_file"].text());
    definition.grader_token = extras["grader_token"].text();
    if (extras["calls"].is_true()) {
        definition.calls.emplace();
    }
    if (const Setting place = extras["code_tests"];
        place && !boost::describe::enum_from_string(place.text().c_str(), definition.code_tests)) {
        throw bad_input("{0} must be after_submission, in_one_class or echoing_input", place.where());
    }
    if (extras["title"]) {
        definition.title = extras["title"].text();
    }
    for (const Setting& tag : extras["tags"].items()) {
        definition.tags.push_back(tag.text());
    }
    const double difficulty = extras["difficulty"].number().value_or(0);
    if (difficulty < 0 || difficulty > limits::difficulty) {
        throw bad_input("{0} must be between 1 and {1}", extras["difficulty"].where(), limits::difficulty);
    }
    definition.difficulty = static_cast<int>(difficulty);
}

Entry entry_at(const Entry& folder, const Setting& path) {
    auto entry = path.text().empty() ? std::nullopt : folder.find(path.text());
    if (!entry) {
        throw bad_input("{0} names `{1}`, which is not in the package", path.where(), path.text());
    }
    return std::move(*entry);
}

}  // namespace gavel::problems
