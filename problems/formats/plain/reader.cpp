#include "problems/formats/plain/reader.hpp"

#include <algorithm>
#include <chrono>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "problems/comparison_flags.hpp"
#include "problems/formats/extras.hpp"
#include "problems/formats/plain/exercise.hpp"
#include "problems/limits.hpp"
#include "problems/names.hpp"
#include "problems/test_text.hpp"

namespace gavel::problems::plain {
namespace {

using Names = std::set<std::string>;

// The part of a file's name before its first dot, in lower case.
std::string role_of(const std::string& name) {
    return lower_case(name.substr(0, name.find('.')));
}

bool is_editorial(const std::string& role) {
    return role.starts_with("sol") || role == "editorial" || role == "tutorial" || role == "题解" || role == "題解";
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
        } else if ((extension == ".md" || extension == ".pdf") && !is_editorial(role)) {
            (role == "readme" ? readmes : others).push_back(file);
        }
    }
    std::ranges::sort(named, {},
                      [](const Entry& file) { return std::pair{statement_format_of(file.name()), file.name()}; });
    return !named.empty() ? named : others.size() == 1 ? others : readmes;
}

// Passes each source with one of these names to `take`, and takes it out of `rest`.
void take_sources(Rest& rest, const Names& roles, const std::function<void(const Entry&)>& take) {
    std::erase_if(rest, [&](const auto& item) {
        const bool wanted = is_source_name(item.first) && roles.contains(role_of(item.second.name()));
        if (wanted) {
            take(item.second);
        }
        return wanted;
    });
}

// A program that does not use testlib is called like one that does, unless it exits as the ICPC format asks.
Convention convention_of(const Entry& file) {
    const std::string source = replaced(replaced(file.bytes(limits::text_size), " ", ""), "(", "");
    return source.find("exit42") != std::string::npos || source.find("return42") != std::string::npos
               ? Convention::icpc
               : Convention::testlib;
}

void read_checker(Draft& draft, const Entry& folder, const Entry& file) {
    if (draft.definition.checker) {
        throw bad_input("{0}: a plain folder takes one checker", file.where());
    }
    Checker& checker = draft.definition.checker.emplace(Checker{draft.add_program(file), Convention::testlib});
    const std::string role = role_of(file.name());
    if (draft.add_testlib(checker.program, folder) || role == "tpj") {
        return;
    }
    checker.convention = role == "spj" ? Convention::hustoj : convention_of(file);
    if (checker.convention == Convention::testlib) {
        draft.leave_out(
            say("{0} is run with the paths of the input, the program's output and the answer. It must exit with 0 for "
                "a right output and with 1 for a wrong one.",
                file.where()));
    }
}

void read_tools(Draft& draft, const Entry& folder, Rest& rest) {
    Definition& definition = draft.definition;
    take_sources(rest, {"interactor"}, [](const Entry& file) {
        throw bad_input("{0}: an interactive problem needs an ICPC or Polygon package", file.where());
    });
    take_sources(rest, {"checker", "check", "chk", "spj", "tpj"},
                 [&](const Entry& file) { read_checker(draft, folder, file); });
    take_sources(rest, {"validator", "validate", "val"}, [&](const Entry& file) {
        if (const auto program = draft.add_optional_tool(file, folder)) {
            definition.validators.push_back({*program, convention_of(file)});
        }
    });
    take_sources(rest, {"gen", "generator"}, [&](const Entry& file) {
        definition.generator = definition.generator ? definition.generator : draft.add_optional_tool(file, folder);
    });
    std::erase_if(rest, [&](const auto& item) {
        if (extension_of(item.first) == ".ctd") {
            definition.package_grammars[item.second.name()] = draft.add(item.second);
        }
        return extension_of(item.first) == ".ctd" || item.second.name() == "testlib.h";
    });
}

void read_settings(Draft& draft, const Entry& folder, Rest& rest) {
    const Setting extras = Setting::read(folder.find("gavel.yaml"));
    rest.erase("gavel.yaml");
    const auto program_at = [&](const Setting& path) {
        const Entry entry = entry_at(folder, path);
        rest.erase(entry.where());
        return draft.add_program(entry);
    };
    read_extras(draft, extras, program_at, {"time_limit", "memory_limit", "languages"});
    for (const std::string& name : extras["languages"].words()) {
        draft.definition.languages.push_back(programming_language_named(name));
    }
    const Setting time = extras["time_limit"];
    const Setting memory = extras["memory_limit"];
    draft.definition.time_limit = time_limit_of(time.number().value_or(2), time.where());
    if (memory) {
        draft.definition.memory_limit = size_limit_of(*memory.number(), memory.where());
    }
}

}  // namespace

void take_statements(Draft& draft, const Entry& folder, Rest& rest) {
    Names languages;
    std::string texts;
    for (const Entry& file : find_statements(folder)) {
        const bool is_pdf = statement_format_of(file.name()) == StatementFormat::pdf;
        const std::string text = is_pdf ? "" : folder.workspace().decoded(file.bytes(limits::text_size)).value_or("");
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
    const auto editorial = std::ranges::find_if(rest, [](const auto& item) {
        return extension_of(item.first) == ".md" && is_editorial(role_of(item.first)) &&
               !item.first.starts_with("attachments/");
    });
    if (editorial != rest.end() && draft.definition.editorial.empty()) {
        const std::string text = editorial->second.text(limits::text_size);
        draft.definition.editorial = draft.add_bytes(editorial->first, text);
        texts += text;
        rest.erase(editorial);
    }
    // Only pictures that a text uses are published: the others may give the solution away.
    std::erase_if(rest, [&](const auto& item) {
        const auto& [path, file] = item;
        if (path.starts_with("attachments/")) {
            draft.definition.attachments[path.substr(path.find('/') + 1)] = draft.add(file);
            return true;
        }
        const bool used = is_picture_name(path) && (texts.find(path) != std::string::npos ||
                                                    texts.find(replaced(path, " ", "%20")) != std::string::npos);
        if (used) {
            draft.definition.statement_files[path] = draft.add(file);
        }
        return used;
    });
}

void take_solutions(Draft& draft, Rest& rest) {
    Definition& definition = draft.definition;
    const auto take = [&](const Names& roles, const Solution& kind) {
        take_sources(rest, roles, [&](const Entry& file) {
            Solution& solution = definition.solutions.emplace_back(kind);
            solution.program = draft.add_program(file);
            if (!definition.checker || !definition.checker->interactive) {
                definition.solver = definition.solver.value_or(solution.program);
            }
        });
    };
    take({"solution", "sol", "std", "main", "ac", "reference"}, {.folder = "accepted"});
    take({"brute", "bruteforce", "brute_force", "bf", "naive"}, {.folder = "brute_force", .verdicts = {"AC", "TLE"}});
}

bool has_statement(const Entry& folder) {
    return !find_statements(folder).empty();
}

Package read(const Entry& folder) {
    Draft draft{folder.workspace(), folder.name(), std::string{translatable("plain folder")}};
    draft.typed_by_hand = true;
    Rest rest = folder.files();
    for (const auto& [path, file] : rest) {
        static const Names foreign_settings{"config.yaml", "config.yml",   "config.json",
                                            "init.yml",    "problem.conf", "task.yaml"};
        if (foreign_settings.contains(file.name())) {
            throw bad_input(
                "{0} holds another judge's settings, which are not supported: remove it to import the bare tests",
                path);
        }
    }
    take_starters_and_data(draft, rest);
    take_statements(draft, folder, rest);
    read_tools(draft, folder, rest);
    take_solutions(draft, rest);
    read_settings(draft, folder, rest);
    take_files_named_by_solution(draft, rest);
    if (!draft.definition.checker) {
        draft.definition.checker_args = auto_comparison();
    }
    if (const std::vector<Entry> files = take_calls_files(rest); !files.empty()) {
        add_calls(draft, files);
    } else {
        take_tests(draft, rest);
        group_by_folder(draft);
    }
    draft.title_by_default(folder.name());
    note_unused(draft, rest);
    return std::move(draft).finish();
}

LooseTests read_tests_alone(const Entry& folder) {
    Entry top = folder;
    for (auto inside = top.children(); inside.size() == 1 && inside.front().is_folder() && !holds_tests(top);
         inside = top.children()) {
        top = inside.front();
    }
    Draft draft{top.workspace(), top.name(), "tests"};
    draft.typed_by_hand = true;
    Rest rest = top.files();
    for (const Entry& file : take_calls_files(rest)) {
        draft.tests.push_back({test_info_for(file.where()), file.file()});
        draft.typed_by_hand = false;
    }
    if (draft.tests.empty()) {
        take_tests(draft, rest);
    }
    if (draft.tests.empty() || draft.tests.size() > limits::tests) {
        throw bad_input("{0} must hold between 1 and {1} tests, such as 1.in with 1.out", folder.name(), limits::tests);
    }
    clean_tests(draft);
    note_unused(draft, rest);
    return {draft.tests, draft.left_out};
}

}  // namespace gavel::problems::plain
