// What the readers of other judges' formats share.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "problems/draft.hpp"
#include "problems/formats/plain/reader.hpp"
#include "problems/formats/subtasks.hpp"
#include "problems/names.hpp"
#include "problems/setting.hpp"

namespace gavel::problems {

// A package whose tests and settings lie in its own folder or in a subfolder, and whatever else a plain folder has.
struct Foreign {
    Foreign(const Entry& folder, const Entry& data_folder, std::string format);

    // These give a file by its path below `data`, which then counts as used. They throw Refused when it is missing.
    Entry take(std::string_view path);
    // A program that may include testlib.h.
    [[nodiscard]] Program take_tool(std::string_view path);
    void take_validator(std::string_view path);
    // The tests among the unused files below `data`, as a plain folder's, each named by its input's path.
    [[nodiscard]] std::vector<Case> take_loose_cases();

    // As by add_graders.
    void take_grader(const std::vector<Entry>& files, const std::string& main = "",
                     const std::vector<std::string>& submission_names = {});
    // Files that lie beside a program without being compiled. Those for submissions come after any grader.
    void add_resources(Program& program, const std::vector<Entry>& files);
    void take_submission_resources(const std::vector<Entry>& files);
    // In place of one of testlib's own checkers, such as "ncmp". `where` is the setting that names it.
    void compare_like(const std::string& checker, const std::string& where);

    [[nodiscard]] Package finish() &&;

    Entry root;
    Entry data;
    Draft draft;
    plain::Rest rest;
};

// The folder that holds the file: `folder` itself, or its testdata/ or data/.
[[nodiscard]] std::optional<Entry> folder_with(const Entry& folder, std::string_view file);

// Whether a line of the file starts with one of the keys and a colon. It tells formats apart even when the YAML is
// broken, so that the right reader can say where.
[[nodiscard]] bool has_any_key(const Entry& file, std::initializer_list<std::string_view> keys);

// What most judges do: lines must be equal but for the blanks at their ends.
inline const std::vector<std::string> line_comparison{"case_sensitive", "line_by_line"};
inline const std::vector<std::string> word_comparison{"case_sensitive", "words_by_line"};
inline const std::vector<std::string> exact_comparison{"case_sensitive", "space_change_sensitive"};

[[nodiscard]] Checker manager_of(Program program, const Setting& processes, bool fifo_arguments);

[[nodiscard]] Refused unsupported(const std::string& what);

}  // namespace gavel::problems
