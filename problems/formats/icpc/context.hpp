// What the parts of the ICPC reader share.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "problems/draft.hpp"
#include "problems/entry.hpp"
#include "problems/setting.hpp"

namespace gavel::problems::icpc {

struct Context {
    Entry root;
    Draft draft;
    Setting metadata;  // problem.yaml
    Setting extras;    // gavel.yaml
    std::map<std::string, std::string, std::less<>> constants;
    bool legacy = false;
    bool scoring = false;
    bool interactive = false;
    int passes = 1;
    bool checker_scores = false;  // A legacy checker that gives each test's score.

    // Empty when there is no such file.
    [[nodiscard]] Setting settings(const std::optional<Entry>& file) const;

    // `text` with each constant's name between `open` and `close` replaced by its value.
    [[nodiscard]] std::string with_constants(std::string_view text, std::string_view open = "{{",
                                             std::string_view close = "}}") const;
    // Points `key` at a copy of its file with the constants filled in, if it uses any.
    void fill_constants(const FileKey& key, std::string_view open = "{{", std::string_view close = "}}");

    // Like the draft's, with the constants filled in.
    [[nodiscard]] Folder add_folder(const Entry& entry);
    [[nodiscard]] Program add_program(const Entry& entry);
};

// In the order that they run.
void read_metadata(Context& context);
void read_domjudge_settings(Context& context);
void read_statements(Context& context);
void read_programs(Context& context);
void read_submissions(Context& context);
void read_tests(Context& context);
void read_own_rules(Context& context);

// `whose` is a program's path, or "submissions".
[[nodiscard]] BuildRules build_rules_of(const Context& context, const std::string& whose);

}  // namespace gavel::problems::icpc
