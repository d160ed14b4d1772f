#include "problems/formats/plain/exercise.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "problems/formats/plain/pairing.hpp"
#include "problems/formats/plain/tests.hpp"
#include "problems/limits.hpp"
#include "problems/names.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace gavel::problems::plain {
namespace {

constexpr std::string_view data_folder = "data_files/";

// Those in quotes, but for lines that write a file or put one in place of a standard stream.
std::set<std::string> quoted_names(std::string_view source) {
    std::set<std::string> names;
    for (const std::string_view as_written : lines_of(source)) {
        const std::string line = replaced(as_written, "'", "\"");
        const auto holds = [&](const char* part) { return line.find(part) != std::string::npos; };
        if (std::ranges::any_of(std::array{"stdin", "stdout", "setIn", "\"w\"", "ofstream", "Writer"}, holds)) {
            continue;
        }
        for (std::string_view rest = line; !rest.empty();) {
            take_until(rest, "\"");
            const std::string_view name = take_until(rest, "\"");
            names.emplace(name.starts_with("./") ? name.substr(2) : name);
        }
    }
    return names;
}

bool opens_files(std::string_view source) {
    return std::ranges::any_of(std::array{"open(", "ifstream", "File", "Path"},
                               [&](const char* part) { return source.find(part) != std::string_view::npos; });
}

// A test may say which file to open: on a line of its input, or as the argument of a call.
std::set<std::string> names_in_tests(const Rest& rest, bool samples) {
    constexpr ByteSize largest_read = kib(16);
    std::set<std::string> names;
    for (const auto& [path, file] : rest) {
        const bool has_calls = is_calls_name(path);
        if ((!has_calls && extension_of(path) != ".in") || test_info_for(without_extension(path)).sample != samples ||
            std::filesystem::file_size(file.file()) > largest_read.bytes) {
            continue;
        }
        const std::string text = file.bytes(largest_read);
        if (has_calls) {
            names.merge(quoted_names(text));
            continue;
        }
        for (const std::string_view line : lines_of(without_byte_order_mark(text))) {
            names.emplace(trimmed(line));
        }
    }
    return names;
}

}  // namespace

void take_starters_and_data(Draft& draft, Rest& rest) {
    Definition& definition = draft.definition;
    std::erase_if(rest, [&](const auto& item) {
        const auto& [path, file] = item;
        if (path.starts_with(data_folder)) {
            definition.data_files[path.substr(data_folder.size())] = draft.add(file);
            return true;
        }
        const auto language = language_of_source(path);
        if (!language || lower_case(without_extension(path)) != "starter") {
            return false;
        }
        definition.starters[*language] = draft.add_bytes(path, file.text(limits::starter_size));
        return true;
    });
}

void take_files_named_by_solution(Draft& draft, Rest& rest) {
    if (!draft.definition.solver) {
        return;
    }
    std::set<std::string> named;
    std::set<std::string> named_in_secret;
    for (const auto& [name, key] : draft.definition.solver->files) {
        const std::string source = read_file(draft.files.at(key));
        named.merge(quoted_names(source));
        if (opens_files(source)) {
            named.merge(names_in_tests(rest, true));
            named_in_secret = names_in_tests(rest, false);
        }
    }
    std::vector<std::string> paths;
    std::ranges::transform(rest, std::back_inserter(paths), &Rest::value_type::first);
    std::set<std::string> of_tests;
    for (const PairedTest& test : pair_tests(paths).tests) {
        if (test.answer || extension_of(test.input) == ".in") {
            of_tests.insert({test.input, test.answer.value_or("")});
        }
    }
    std::erase_if(rest, [&](const auto& item) {
        const auto& [path, file] = item;
        const auto is_named = [&](const std::string& name) {
            return named.contains(name) || named_in_secret.contains(name);
        };
        const std::string& name = is_named(path) ? path : file.name();
        if (!is_named(name) || of_tests.contains(path) || is_source_name(path) || is_calls_name(path) ||
            draft.definition.data_files.contains(name)) {
            return false;
        }
        if (!named.contains(name)) {
            throw bad_input(
                "only a hidden test names {0}, and students can read any file that programs get. If they may, move it "
                "into data_files/",
                path);
        }
        draft.definition.data_files[name] = draft.add(file);
        draft.leave_out(say("The solution opens {0}, so every program gets it, and students can read it.", name));
        return true;
    });
}

}  // namespace gavel::problems::plain
