// What the parts of the 2025-09 writer share. Beside the keys that authors write, an export's gavel.yaml may have:
//
//   checker, second_checker, validators  {path, convention, scale, whole_points}, for another convention than ICPC's.
//                                        A manager also has `processes` and `fifo_arguments`.
//   grader                               {main, submission}: the names of the grader's and the submission's files.
//   build_rules                          By a program's path, or for `submissions`: macros, unbuffered, resources.
//   prepend, append                      By language, the file whose code goes around a submission.
//   verdicts                             Those that a solution may get, where its folder does not tell.
//   comparison, tolerance                That outputs are compared by `auto`, and a tolerance that was set.
//   line_by_line                         That they are compared by line.
//   comparison_flags                     Another judge's rule. words_by_line counts line ends but no other blanks,
//                                        any_empty_lines skips empty lines, same_line_count counts line ends after the
//                                        last word, and optional_last_line_end forgives a missing one.
//   calls                                That the tests are calls.
//   names                                The real names of tests and groups that were renamed to keep their order.
//   test_rules                           By a test's name, its own time_limit, memory_limit and comparison_flags.
//   group_rules                          By a group's name: product, capped_by_needs; without tests, max_score, needs.
//   point_groups, default_points         The groups whose tests have no maximum of their own, and the points of a test
//                                        that the checker gives none.
#pragma once

#include <yaml-cpp/yaml.h>

#include <string>

#include "problems/package.hpp"
#include "problems/writing/layout.hpp"

namespace gavel::problems::writing {

struct Export {
    const Package& package;
    Layout layout;
    YAML::Node extras{YAML::NodeType::Map};  // gavel.yaml: what the format itself cannot say.
    std::vector<Message> warnings;

    void add_file(const std::string& path, const FileKey& key) { layout[path] = package.files.at(key); }
    void add_folder(const std::string& path, const Folder& folder) {
        for (const auto& [name, key] : folder) {
            add_file(path + "/" + name, key);
        }
    }
    void add_yaml(const std::string& path, const YAML::Node& settings) { layout[path] = YAML::Dump(settings) + "\n"; }
};

void write_programs(Export& out);
void write_tests(Export& out);
void write_own_rules(Export& out);
// `whose` is a program's path, or "submissions".
void write_build_rules(Export& out, const std::string& whose, const BuildRules& rules);

}  // namespace gavel::problems::writing
