// Makes a problem from nothing, and changes its settings, visibility, texts and solution.
#pragma once

#include <chrono>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "judge/model/problem.hpp"
#include "judge/model/task.hpp"
#include "judge/model/user.hpp"
#include "judge/service/app.hpp"
#include "judge/service/problems/comparing.hpp"
#include "judge/service/problems/ownership.hpp"
#include "judge/service/setting.hpp"
#include "support/refusal.hpp"

namespace gavel::service {

// A hidden problem with no statement and no tests. Without an id, it gets a free one from its title.
[[nodiscard]] ProblemId create_problem(App& app, const Teacher& admin, std::string_view title,
                                       const std::optional<ProblemId>& id);

// What is empty stays as it is.
struct ProblemEdit {
    std::optional<std::string> title;
    std::optional<std::chrono::milliseconds> time_limit;
    std::optional<ByteSize> memory_limit;
    std::optional<bool> hidden;
    // Markdown. It replaces the statement in its language, of whatever format, and a blank one removes that.
    std::optional<std::string> statement;
    std::optional<std::string> language;  // The statement's. The default is that of the problem's first.
    std::map<std::string, std::filesystem::path> pictures;  // By the names that statements use.
    std::optional<std::string> editorial;                   // Markdown. A blank one removes it.
    std::optional<std::string> tags;                        // With commas between them.
    std::optional<int> difficulty;                          // 0 removes it.
    std::optional<Compare> compare;
    std::optional<double> tolerance;  // 0 removes it.
    // What programs read and write. An empty name is the standard stream.
    std::optional<std::string> input_file;
    std::optional<std::string> output_file;
    std::optional<std::string> former_language;  // The statement in it turns out to be in `language`.
    std::vector<std::string> removed_pictures;
    std::map<std::string, std::string> bounds;  // For the inferred rules of the input. An empty one is removed.
    // These three have commas between their items. Empty ones allow everything.
    std::optional<std::string> languages;
    std::optional<std::string> forbidden_words;
    std::optional<std::string> required_words;
    std::map<std::string, std::string> starters;              // By language. A blank one is removed.
    std::map<std::string, std::filesystem::path> data_files;  // By the names that programs open.
    std::vector<std::string> removed_data_files;
    // The reference solution. It writes the answers that are missing, or all of them.
    std::optional<Source> solution;
    bool rewrite_answers = false;

    friend bool operator==(const ProblemEdit&, const ProblemEdit&) = default;
    [[nodiscard]] bool affects_verdicts() const {
        return time_limit || memory_limit || compare || tolerance || input_file || output_file || languages ||
               forbidden_words || required_words || !data_files.empty() || !removed_data_files.empty();
    }
};

// The part of an edit that is a setting, rather than a text, a picture or a program.
[[nodiscard]] const SettingTable<ProblemEdit, Problem>& problem_settings();

// Makes all of the changes or none. Held tests that the solution then passes are released. Refused when a new solution
// does not compile, or fails a judged test.
void edit_problem(App& app, const Viewer& admin, const EditableProblem& problem, const ProblemEdit& edit);

}  // namespace gavel::service
