#include "problems/formats/plain/reader.hpp"

#include <algorithm>
#include <chrono>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "problems/draft.hpp"
#include "problems/limits.hpp"
#include "problems/strings.hpp"

namespace gavel::problems::plain {
namespace {

using Names = std::set<std::string>;

// The files that no part of the reader has taken yet, by their paths.
using Rest = std::map<std::string, Entry>;

bool is_input(const std::string& name) {
    return extension_of(name) == ".in";
}

bool is_test_folder_name(const std::string& name) {
    static const Names names{"data",   "test",    "tests",   "testdata", "testcases", "cases",
                             "sample", "samples", "example", "examples", "secret"};
    return names.contains(lower_case(name));
}

bool is_source(const std::string& name) {
    static const Names extensions{".c", ".cc", ".cpp", ".cxx", ".py", ".java", ".rs", ".pas", ".go", ".kt"};
    return extensions.contains(extension_of(name));
}

// The part of a file's name before its first dot, in lower case.
std::string role_of(const std::string& name) {
    return lower_case(name.substr(0, name.find('.')));
}

// Files called statement or problem; without any, README or the folder's only Markdown or PDF file.
std::vector<Entry> find_statements(const Entry& folder) {
    std::vector<Entry> named;
    std::vector<Entry> readmes;
    std::vector<Entry> others;
    for (const Entry& file : folder.children()) {
        const std::string role = role_of(file.name());
        const std::string extension = extension_of(file.name());
        if (file.is_folder() || !statement_format_of(file.name())) {
            continue;
        }
        if (role == "statement" || role == "problem") {
            named.push_back(file);
        } else if ((extension == ".md" || extension == ".pdf") && !role.starts_with("sol") && role != "editorial" &&
                   role != "tutorial" && role != "题解") {
            (role == "readme" ? readmes : others).push_back(file);
        }
    }
    std::ranges::sort(named, {},
                      [](const Entry& file) { return std::pair{statement_format_of(file.name()), file.name()}; });
    return !named.empty() ? named : others.size() == 1 ? others : readmes;
}

void read_statements(Draft& draft, const Entry& folder, Rest& rest) {
    Names languages;
    std::string texts;
    for (const Entry& file : find_statements(folder)) {
        const bool is_pdf = statement_format_of(file.name()) == StatementFormat::pdf;
        const std::string text = is_pdf ? "" : file.bytes(limits::text_size);
        const std::string stem = without_extension(file.name());
        const bool tagged = stem.find('.') != std::string::npos && !stem.ends_with('.') &&
                            (role_of(stem) == "statement" || role_of(stem) == "problem");
        const std::string language = tagged ? stem.substr(stem.find('.') + 1) : language_of(text);
        if ((tagged || languages.empty() || !is_pdf) && languages.insert(language).second) {
            draft.add_statement(file, language, "");
            texts += text;
            rest.erase(file.name());
        }
    }
    // Only pictures that a statement uses are published: the others may illustrate the solution.
    static const Names pictures{".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp"};
    std::erase_if(rest, [&](const auto& item) {
        const auto& [path, file] = item;
        if (path.starts_with("attachments/")) {
            draft.definition.attachments[path.substr(path.find('/') + 1)] = draft.add(file);
            return true;
        }
        const bool used =
            pictures.contains(extension_of(path)) &&
            (texts.find(path) != std::string::npos || texts.find(replaced(path, " ", "%20")) != std::string::npos);
        if (used) {
            draft.definition.statement_files[path] = draft.add(file);
        }
        return used;
    });
}

void read_programs(Draft& draft, const Entry& folder, Rest& rest) {
    static const Names solutions{"solution", "sol", "std", "main", "ac", "reference"};
    static const Names checkers{"checker", "check", "chk", "spj", "tpj"};
    static const Names foreign_settings{"config.yaml", "config.yml", "config.json", "init.yml", "problem.conf"};
    Definition& definition = draft.definition;
    std::erase_if(rest, [&](const auto& item) {
        const Entry& file = item.second;
        const std::string role = role_of(file.name());
        if (foreign_settings.contains(file.name())) {
            throw bad_input(
                "{} holds another judge's settings, which are not supported: remove it to import the bare tests",
                file.where());
        }
        if (role == "interactor") {
            throw bad_input("{}: an interactive problem needs an ICPC or Polygon package", file.where());
        }
        if (!is_source(file.name()) || !(solutions.contains(role) || checkers.contains(role))) {
            return file.name() == "testlib.h";
        }
        Program program = draft.add_program(file);
        if (solutions.contains(role)) {
            definition.solver = definition.solver.value_or(program);
            definition.solutions.push_back({program, "accepted"});
            return true;
        }
        const auto beside = folder.find(std::filesystem::path{item.first}.parent_path().native());
        const bool testlib = draft.add_testlib(program, folder.find("testlib.h") ? folder : beside) || role == "tpj";
        if (definition.checker || (!testlib && role != "spj")) {
            throw bad_input("{}: a plain folder takes one checker, which uses testlib.h or is a HUSTOJ spj",
                            file.where());
        }
        definition.checker = {program, testlib ? Convention::testlib : Convention::hustoj};
        return true;
    });
}

// "tests/01" gives "secret/01", and "samples/1" gives "sample/1".
TestInfo info_of(const std::string& stem) {
    TestInfo info;
    std::string name;
    for (const auto& part : std::filesystem::path{stem}) {
        const std::string lower = lower_case(part.native());
        info.sample = info.sample || lower.starts_with("sample") || lower.starts_with("example");
        name = name.empty() || is_test_folder_name(name) ? part.string() : name + "/" + part.string();
    }
    info.name = (info.sample ? "sample/" : "secret/") + name;
    return info;
}

void read_tests(Draft& draft, Rest& rest) {
    std::map<std::string, Entry> answers;
    std::vector<std::string> inputs;
    for (const auto& [path, file] : rest) {
        const std::string extension = extension_of(path);
        if (is_input(path)) {
            inputs.push_back(path);
        } else if (extension == ".ans" || (extension == ".out" && (path != "a.out" || rest.contains("a.in")))) {
            answers.emplace(without_extension(path), file);  // .ans sorts first, and so wins.
        }
    }
    std::ranges::sort(inputs, [](const std::string& a, const std::string& b) {
        return naturally_before(without_extension(a), without_extension(b));
    });
    for (const std::string& path : inputs) {
        PackageTest& test =
            draft.tests.emplace_back(PackageTest{info_of(without_extension(path)), draft.as_unix_text(rest.at(path))});
        rest.erase(path);
        if (const auto answer = answers.extract(without_extension(path))) {
            test.answer = draft.as_unix_text(answer.mapped());
            rest.erase(answer.mapped().where());
        }
    }
    if (!answers.empty()) {
        throw bad_input("{} has no input: {}.in is missing", answers.begin()->second.where(), answers.begin()->first);
    }
}

std::string unused_files(const Rest& rest) {
    constexpr std::size_t most_named = 10;
    std::string names;
    for (std::size_t count = 0; const auto& [path, file] : rest) {
        if (count == most_named) {
            return fmt::format("Not used: {} and {} more.", names, rest.size() - count);
        }
        names += (count++ == 0 ? "" : ", ") + path;
    }
    return fmt::format("Not used: {}.", names);
}

}  // namespace

bool recognise(const Entry& folder) {
    return std::ranges::any_of(folder.children(), [](const Entry& child) {
        if (!child.is_folder() || !is_test_folder_name(child.name())) {
            return !child.is_folder() && is_input(child.name());
        }
        // A folder called tests or examples may as well hold whole packages.
        const Rest files = child.files();
        return std::ranges::any_of(files, [](const auto& item) { return is_input(item.first); }) &&
               std::ranges::none_of(files, [](const auto& item) {
                   return item.second.name() == "problem.yaml" || item.second.name() == "problem.xml";
               });
    });
}

bool has_statement(const Entry& folder) {
    return !find_statements(folder).empty();
}

Package read(const Entry& folder) {
    Draft draft{folder.workspace(), folder.name(), "plain folder"};
    draft.definition.time_limit = std::chrono::seconds{2};
    Rest rest = folder.files();
    read_statements(draft, folder, rest);
    read_programs(draft, folder, rest);
    read_tests(draft, rest);
    if (std::ranges::all_of(draft.definition.statements, &std::string::empty, &Statement::title) &&
        is_utf8(folder.name())) {
        draft.definition.title = folder.name();
    }
    if (!rest.empty()) {
        draft.leave_out(unused_files(rest));
    }
    return std::move(draft).finish();
}

}  // namespace gavel::problems::plain
