#include "problems/draft.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <iterator>
#include <map>
#include <numeric>
#include <set>
#include <utility>

#include "problems/comparison_flags.hpp"
#include "problems/exercise_rules.hpp"
#include "problems/limits.hpp"
#include "problems/markdown/markdown.hpp"
#include "problems/names.hpp"
#include "problems/test_text.hpp"
#include "problems/testlib.hpp"
#include "support/command_hint.hpp"

namespace gavel::problems {
namespace {

// A flag that the default comparison does not know would be a rule of the problem that nobody applies.
void check_comparison_flags(const std::vector<std::string>& flags) {
    for (auto flag = flags.begin(); flag != flags.end(); ++flag) {
        if (*flag == "float_tolerance" || *flag == "float_absolute_tolerance" || *flag == "float_relative_tolerance") {
            const std::string& name = *flag;
            ++flag;
            if (flag == flags.end() || number_in(*flag).value_or(-1) < 0) {
                throw bad_input("the comparison flag {0} needs a tolerance after it, such as 1e-6", name);
            }
        } else if (*flag != "case_sensitive" && *flag != "space_change_sensitive" && *flag != "line_by_line" &&
                   !numbers_named(*flag) && !is_foreign_flag(*flag)) {
            throw bad_input(
                "the default comparison has no flag `{0}`, and the package has no checker that could take it", *flag);
        }
    }
}

void check_groups(const Package& package) {
    std::set<std::string> earlier{"sample"};
    for (const Group& group : package.definition.groups) {
        for (const std::string& need : group.needs) {
            if (!earlier.contains(need)) {
                throw bad_input("the group {0} depends on {1}, which is not an earlier group", group.name, need);
            }
        }
        if (!earlier.insert(group.name).second) {
            throw bad_input("two groups are named {0}", group.name);
        }
        constexpr double largest_score = 1e9;
        if (!(group.max_score >= 0 && group.max_score <= largest_score)) {
            throw bad_input("the group {0} must be worth between 0 and {1} points", group.name, largest_score);
        }
    }
}

void check_tests(const Package& package) {
    const Definition& definition = package.definition;
    if (package.tests.empty()) {
        throw bad_input("there are no tests");
    }
    if (package.tests.size() > limits::tests) {
        throw bad_input("there are more than {0} tests", limits::tests);
    }
    if (definition.output_only && is_led_by_checker(definition)) {
        throw bad_input("an output-only task cannot be interactive or have several passes");
    }
    std::set<std::string_view> names;
    for (const PackageTest& test : package.tests) {
        if (const std::string& name = test.info.output_name;
            name.size() > limits::output_name_length || name.starts_with('.') ||
            name.find_first_of("/\\") != std::string::npos || one_line(name) != name) {
            throw bad_input("{0} cannot be the name of an output",
                            one_line(valid_utf8(cut_to(name, limits::output_name_length))));
        }
        if (!names.insert(test.info.name).second) {
            throw bad_input("two tests are named {0}", test.info.name);
        }
        if (!test.answer && !definition.solver) {
            throw bad_input("the test {0} has no answer file, and there is no solution to make one", test.info.name);
        }
        if (!definition.checker) {
            check_comparison_flags(test.info.checker_args);
        }
    }
    if (!definition.secret_tests.empty() && !(definition.generator && definition.solver)) {
        throw bad_input("gavel.yaml: secret_tests needs a generator and a solver");
    }
}

// Titles and credits are shown on one line.
void make_one_line(std::string& text) {
    std::ranges::replace_if(text, [](unsigned char c) { return std::iscntrl(c) != 0; }, ' ');
    text = fmt::format("{:.500}", trimmed(text));
}

void check_size(const Package& package) {
    std::set<std::filesystem::path> paths;
    for (const auto& [key, path] : package.files) {
        paths.insert(path);
    }
    for (const PackageTest& test : package.tests) {
        paths.insert({test.input, test.answer.value_or(test.input)});
    }
    ByteSize total;
    for (const auto& path : paths) {
        const ByteSize size{std::filesystem::file_size(path)};
        if (size > limits::file_size) {
            throw bad_input("a file is larger than {0} MB", limits::file_size.in_mib());
        }
        total = total + size;
    }
    if (total > limits::source_size) {
        throw bad_input("the package is larger than {0} MB", limits::source_size.in_mib());
    }
}

void tidy_tests(Draft& draft) {
    const auto tidy = [&](std::filesystem::path& file, Tidying tidying) {
        file = draft.verbatim.contains(file) ? file : tidied(*draft.workspace, file, tidying);
    };
    for (PackageTest& test : draft.tests) {
        tidy(test.input, draft.input_tidying);
        if (test.answer) {
            tidy(*test.answer, draft.answer_tidying);
        }
    }
}

}  // namespace

Draft::Draft(Workspace& workspace, std::string_view name, std::string format_name)
    : Package{.id = id_from(name), .format = std::move(format_name)},
      workspace{&workspace},
      test_encoding{workspace.test_encoding()} {}

FileKey Draft::add(const Entry& file) {
    // A solution must print what the converted answers hold.
    if (!workspace->options().encoding.empty() &&
        (is_source_name(file.name()) || extension_of(file.name()) == ".tex")) {
        const std::string bytes = file.bytes(limits::text_size);
        if (const auto text = is_utf8(bytes) ? std::nullopt : workspace->decoded(bytes)) {
            return add_bytes(file.where(), *text);
        }
    }
    return add(file.where(), file.file());
}

FileKey Draft::add(const std::string& key, const std::filesystem::path& path) {
    const auto [place, added] = files.emplace(key, path);
    return added || place->second == path ? key : add(fmt::format("{}#{}", key, files.size()), path);
}

FileKey Draft::add_bytes(const std::string& key, std::string_view bytes) {
    return add(key, workspace->stage(bytes));
}

Folder Draft::add_folder(const Entry& entry) {
    Folder folder;
    for (const auto& [name, file] : entry.files()) {
        folder[name] = add(file);
    }
    return folder;
}

Program Draft::add_program(const Entry& entry) {
    Program program{.name = entry.name(), .files = add_folder(entry)};
    if (program.files.empty()) {
        throw bad_input("{0} holds no source files", entry.where());
    }
    return program;
}

void Draft::add_statement(const Entry& file, const std::string& language, std::string title) {
    const StatementFormat kind = statement_format_of(file.name()).value();
    FileKey key;
    if (kind == StatementFormat::pdf || kind == StatementFormat::latex) {
        key = add(file);
    } else {
        const std::string whole = file.text(limits::text_size);
        std::string_view text = whole;
        const auto titled = kind == StatementFormat::markdown ? split_title(whole) : std::nullopt;
        if (titled && (title.empty() || title == titled->title)) {
            title = titled->title;
            text = titled->body;
        }
        if (extension_of(file.name()) == ".txt") {
            key = add_bytes(file.where(), fmt::format("~~~~~~~~\n{}\n~~~~~~~~\n", text));
        } else {
            key = add_bytes(file.where(), text);
        }
    }
    definition.statements.push_back({.language = language, .title = std::move(title), .format = kind, .file = key});
}

bool Draft::add_testlib(Program& program, const std::optional<Entry>& folder) {
    const std::string source =
        Entry{*workspace, files.at(program.files.at(program.name)), program.name}.bytes(limits::text_size);
    if (!includes_testlib(source)) {
        return holds_pasted_testlib(source);
    }
    const auto own = folder ? folder->find("testlib.h") : std::nullopt;
    const auto header = own ? own->file() : workspace->testlib();
    if (!header) {
        throw bad_input(
            "{0} includes testlib.h, which did not come with it. Get it from "
            "https://github.com/MikeMirzayanov/testlib, and put it beside the program, or give it to gavel once for "
            "all problems, on the import page{1}.",
            program.name, command_hint("gavel problem testlib FILE"));
    }
    program.files["testlib.h"] = add("testlib.h", *header);
    return true;
}

std::optional<Program> Draft::add_optional_tool(const Entry& file, const Entry& folder) {
    Program program = add_program(file);
    try {
        add_testlib(program, folder);
    } catch (const Refused& error) {
        leave_out(say("{0} is left out: {1}", file.where(), error.refusal));
        return std::nullopt;
    }
    return program;
}

void Draft::use_files(const std::string& input, const std::string& output) {
    constexpr std::size_t longest = 64;
    for (const std::string& name : {input, output}) {
        if (name.starts_with('.') || name.find('/') != std::string::npos || !is_plain_line(name, longest) ||
            (!name.empty() && input == output)) {
            throw bad_input("`{0}` cannot be the name of a program's input or output file", name);
        }
    }
    definition.input_file = input == "stdin" ? "" : input;
    definition.output_file = output == "stdout" ? "" : output;
}

void Draft::title_by_default(const std::string& name) {
    if (definition.title.empty() && is_utf8(name) &&
        std::ranges::all_of(definition.statements, &std::string::empty, &Statement::title)) {
        definition.title = name;
    }
}

void Draft::leave_out(const Message& sentence) {
    // A settings file that is read for many tests would repeat itself, and a hostile one would never stop.
    if (left_out.size() < limits::list_length && std::ranges::find(left_out, sentence) == left_out.end()) {
        left_out.push_back(sentence);
    }
}

void Draft::leave_out(const std::vector<Message>& sentences) {
    for (const Message& sentence : sentences) {
        leave_out(sentence);
    }
}

Package Draft::finish() && {
    std::vector<PackageTest> hidden;
    std::ranges::copy_if(tests, std::back_inserter(hidden), [](const PackageTest& test) { return !test.info.sample; });
    std::erase_if(tests, [](const PackageTest& test) { return !test.info.sample; });
    tests.insert(tests.end(), hidden.begin(), hidden.end());
    check_tests(*this);
    check_groups(*this);
    if (const std::string& name = definition.grader_names.submission; name.find('/') != std::string::npos) {
        throw bad_input("`{0}` cannot be the name of a submission's file", name);
    }
    check_size(*this);
    check_exercise(definition, [&](const FileKey& key) { return ByteSize{std::filesystem::file_size(files.at(key))}; });
    clean_tests(*this);
    tidy_tests(*this);
    for (const auto& [key, path] : files) {
        if (!testlib && key.ends_with("testlib.h") && is_stock_testlib_file(path)) {
            testlib = path;
        }
    }

    if (definition.time_limit) {
        definition.time_resolution =
            std::chrono::milliseconds{std::gcd(definition.time_limit->count(), definition.time_resolution.count())};
    }

    auto& statements = definition.statements;
    std::ranges::sort(statements, {}, [](const Statement& one) { return one.language == "en" ? "" : one.language; });
    if (statements.empty()) {
        leave_out(say("There is no statement."));
    } else if (definition.title.empty()) {
        definition.title = statements.front().title;
    }
    if (definition.title.empty()) {
        definition.title = id;
    }
    make_one_line(definition.title);
    make_one_line(definition.source);
    for (Statement& statement : statements) {
        make_one_line(statement.title);
        if (statement.title.empty()) {
            statement.title = definition.title;
        }
    }
    return std::move(static_cast<Package&>(*this));
}

bool is_source_name(std::string_view name) {
    return language_of_source(name).has_value();
}

bool is_picture_name(std::string_view name) {
    static const std::set<std::string> extensions{".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp"};
    return extensions.contains(extension_of(name));
}

std::optional<StatementFormat> statement_format_of(std::string_view name) {
    using enum StatementFormat;
    static const std::map<std::string, StatementFormat> formats{
        {".md", markdown}, {".markdown", markdown}, {".txt", markdown}, {".html", html},
        {".htm", html},    {".tex", latex},         {".pdf", pdf}};
    const auto found = formats.find(extension_of(name));
    return found == formats.end() ? std::nullopt : std::optional{found->second};
}

std::chrono::milliseconds time_limit_of(double seconds, std::string_view where) {
    if (seconds < 0.001 || seconds > static_cast<double>(limits::time_limit.count())) {
        throw bad_input("{0} must be between 0.001 and {1} seconds, not {2}", where, limits::time_limit.count(),
                        seconds);
    }
    return std::chrono::milliseconds{std::llround(seconds * 1000)};
}

ByteSize size_limit_of(double mebibytes, std::string_view where) {
    if (mebibytes <= 0 || mebibytes > static_cast<double>(limits::memory_limit.in_mib())) {
        throw bad_input("{0} must be between 1 and {1} MB, not {2}", where, limits::memory_limit.in_mib(), mebibytes);
    }
    return mib(static_cast<std::uint64_t>(std::ceil(mebibytes)));
}

}  // namespace gavel::problems
