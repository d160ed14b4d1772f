#include "problems/exercise_rules.hpp"

#include <algorithm>
#include <filesystem>

#include "problems/limits.hpp"
#include "support/refusal.hpp"
#include "support/strings.hpp"
#include "support/text.hpp"

namespace gavel::problems {
namespace {

constexpr std::size_t longest_data_file_name = 200;

// The judge gives these names to programs and to what it makes of them.
bool is_name_of_a_program(const Definition& definition, const std::string& name) {
    const std::string stem = lower_case(name.substr(0, name.find('.')));
    const auto& solver = definition.solver;
    return stem == "main" || name == "program" || name == "program.jar" || name == "build" || name == "run" ||
           stem.starts_with("gavel") || (solver && solver->files.contains(name));
}

void check_data_file_name(const Definition& definition, const std::string& name) {
    const auto is_hidden = [](const std::filesystem::path& part) { return part.native().starts_with('.'); };
    if (name.empty() || name.starts_with('/') || !is_plain_line(name, longest_data_file_name) ||
        std::ranges::any_of(std::filesystem::path{name}, is_hidden) || is_name_of_a_program(definition, name) ||
        name == definition.input_file || name == definition.output_file) {
        throw bad_input("{0} cannot be the name of a data file. Choose another.", name);
    }
}

}  // namespace

std::vector<std::string> rule_words_in(std::string_view list) {
    std::string text{list};
    for (const char* separator : {",", "，", "、", "`"}) {
        text = replaced(text, separator, " ");
    }
    std::vector<std::string> words;
    for (std::string& word : words_of(text)) {
        if (word.ends_with("()")) {
            word.pop_back();  // People write `sorted()` for any call of it.
        }
        if (words.size() == limits::rule_words || !is_plain_line(word, limits::rule_word_length)) {
            throw bad_input("Give at most {0} words, of at most {1} characters each.", limits::rule_words,
                            limits::rule_word_length);
        }
        if (std::ranges::count(words, word) == 0) {
            words.push_back(std::move(word));
        }
    }
    return words;
}

void check_exercise(const Definition& definition, const std::function<ByteSize(const FileKey&)>& size_of) {
    if (const auto both = std::ranges::find_first_of(definition.forbidden_words, definition.required_words);
        both != definition.forbidden_words.end()) {
        throw bad_input("`{0}` cannot be both forbidden and required.", *both);
    }
    ByteSize total;
    for (const auto& [name, key] : definition.data_files) {
        check_data_file_name(definition, name);
        total = total + size_of(key);
    }
    if (definition.data_files.size() > limits::data_files || total > limits::data_files_size) {
        throw bad_input("A problem may have {0} data files, of {1} MB in all.", limits::data_files,
                        limits::data_files_size.in_mib());
    }
    for (const auto& [language, key] : definition.starters) {
        if (size_of(key) > limits::starter_size) {
            throw bad_input("Starter code may have at most {0} KB.", limits::starter_size.in_kib());
        }
    }
}

}  // namespace gavel::problems
