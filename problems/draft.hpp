// A package while a reader fills it in, and the checks that every format's package must pass.
#pragma once

#include <chrono>
#include <filesystem>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "problems/entry.hpp"
#include "problems/line_rules.hpp"
#include "problems/package.hpp"

namespace gavel::problems {

struct Draft : Package {
    Draft(Workspace& workspace, std::string_view name, std::string format_name);

    FileKey add(const Entry& file);
    // Under `key`, or under a key like it when that one is taken.
    FileKey add(const std::string& key, const std::filesystem::path& path);
    FileKey add_bytes(const std::string& key, std::string_view bytes);
    [[nodiscard]] Folder add_folder(const Entry& entry);
    [[nodiscard]] Program add_program(const Entry& entry);

    // Text is stored as clean UTF-8. A Markdown statement that opens with a top-level heading gives that up as its
    // title when `title` is empty.
    void add_statement(const Entry& file, const std::string& language, std::string title);

    // Gives a program testlib.h if it includes that, and returns whether it is a testlib program. A copy in `folder`
    // comes before the workspace's. Throws Refused when the header is needed and there is none.
    bool add_testlib(Program& program, const std::optional<Entry>& folder);
    // The same for a program that judging can do without: empty, with a note, when the header is missing.
    [[nodiscard]] std::optional<Program> add_optional_tool(const Entry& file, const Entry& folder);

    // Has programs use files in place of standard input and output. An empty name is the stream.
    void use_files(const std::string& input, const std::string& output);

    // For a problem whose settings and statements give it no title.
    void title_by_default(const std::string& name);

    void leave_out(const Message& sentence);
    void leave_out(const std::vector<Message>& sentences);

    // Throws Refused when the problem could not be judged as it stands.
    [[nodiscard]] Package finish() &&;

    Workspace* workspace;
    std::string test_encoding;     // The one that the import names, unless the format knows better.
    bool exact_line_ends = false;  // In whatever the package's own programs read: the format says that it is bytes.
    bool typed_by_hand = false;    // No judge has used the tests yet, so an editor's slips are looked for.

    // What the package's own judge does to its tests, but for those that it keeps byte for byte.
    Tidying input_tidying = Tidying::none;
    Tidying answer_tidying = Tidying::none;
    std::set<std::filesystem::path> verbatim;
};

[[nodiscard]] bool is_source_name(std::string_view name);
[[nodiscard]] bool is_picture_name(std::string_view name);

// Empty for a file that cannot be a statement.
[[nodiscard]] std::optional<StatementFormat> statement_format_of(std::string_view name);

// Both throw Refused, naming `where`, for an amount that no judge could give.
[[nodiscard]] std::chrono::milliseconds time_limit_of(double seconds, std::string_view where);
[[nodiscard]] ByteSize size_limit_of(double mebibytes, std::string_view where);

}  // namespace gavel::problems
