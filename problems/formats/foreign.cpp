#include "problems/formats/foreign.hpp"

#include <algorithm>
#include <map>

#include "problems/formats/graders.hpp"

namespace gavel::problems {

Foreign::Foreign(const Entry& folder, const Entry& data_folder, std::string format)
    : root{folder},
      data{data_folder},
      draft{folder.workspace(), folder.name(), std::move(format)},
      rest{folder.files()} {}

Entry Foreign::take(std::string_view path) {
    // Authors often keep the tests in a folder of their own until they upload them.
    const auto below = data.find(path) ? std::nullopt : data.find(fmt::format("data/{}", path));
    Entry file = below ? *below : data.get(path);
    rest.erase(file.where());
    return file;
}

Program Foreign::take_tool(std::string_view path) {
    const Entry file = take(path);
    Program program{.name = file.name(), .files = {{file.name(), draft.add(file)}}};
    draft.add_testlib(program, data);
    return program;
}

void Foreign::take_validator(std::string_view path) {
    if (const auto program = draft.add_optional_tool(take(path), data)) {
        draft.definition.validators.push_back({*program, Convention::testlib});
    }
}

std::vector<Case> Foreign::take_loose_cases() {
    plain::Rest files = data.files();
    std::erase_if(files, [&](const auto& file) { return !rest.contains(file.second.where()); });
    const plain::Rest before = files;
    const std::size_t first = draft.tests.size();
    const std::vector<std::string> inputs = plain::take_tests(draft, files);
    for (const auto& [path, file] : before) {
        if (!files.contains(path)) {
            rest.erase(file.where());
        }
    }
    std::vector<Case> cases;
    cases.reserve(inputs.size());
    for (std::size_t i = 0; i < inputs.size(); ++i) {
        cases.push_back({inputs[i], draft.tests[first + i].input, draft.tests[first + i].answer});
    }
    draft.tests.resize(first);
    return cases;
}

void Foreign::add_resources(Program& program, const std::vector<Entry>& files) {
    for (const Entry& file : files) {
        if (!file.is_folder() && program.files.emplace(file.name(), draft.add(file)).second) {
            program.rules.resources.push_back(file.name());
        }
        rest.erase(file.where());
    }
}

void Foreign::take_submission_resources(const std::vector<Entry>& files) {
    add_submission_resources(draft, files);
    for (const Entry& file : files) {
        rest.erase(file.where());
    }
}

void Foreign::take_grader(const std::vector<Entry>& files, const std::string& main,
                          const std::vector<std::string>& submission_names) {
    add_graders(draft, files, main, submission_names);
    for (const Entry& file : files) {
        rest.erase(file.where());
    }
}

void Foreign::compare_like(const std::string& checker, const std::string& where) {
    static const std::map<std::string, std::string> flags{{"wcmp", "case_sensitive"},
                                                          {"ncmp", "case_sensitive"},
                                                          {"icmp", "case_sensitive"},
                                                          {"hcmp", "case_sensitive"},
                                                          {"lcmp", "case_sensitive words_by_line"},
                                                          {"caseicmp", "case_sensitive"},
                                                          {"casencmp", "case_sensitive"},
                                                          {"casewcmp", "case_sensitive"},
                                                          {"fcmp", "case_sensitive line_by_line"},
                                                          {"bcmp", "case_sensitive space_change_sensitive"},
                                                          {"yesno", ""},
                                                          {"nyesno", ""},
                                                          {"acmp", "float_absolute_tolerance 1.5e-6"},
                                                          {"rcmp", "float_absolute_tolerance 1.5e-6"},
                                                          {"rncmp", "float_absolute_tolerance 1.5e-5"},
                                                          {"dcmp", "float_tolerance 1e-6"},
                                                          {"rcmp4", "float_tolerance 1e-4"},
                                                          {"rcmp6", "float_tolerance 1e-6"},
                                                          {"rcmp9", "float_tolerance 1e-9"}};
    if (!flags.contains(checker)) {
        throw unsupported(where + " " + checker);
    }
    draft.definition.checker_args = words_of(flags.at(checker));
}

Package Foreign::finish() && {
    std::erase_if(rest, [](const auto& file) { return file.second.name() == "testlib.h"; });
    if (draft.definition.statements.empty()) {
        plain::take_statements(draft, root, rest);
    }
    plain::take_solutions(draft, rest);
    if (!draft.definition.included.empty()) {
        draft.definition.solver.reset();  // It is no whole program.
    }
    draft.title_by_default(root.name());
    plain::note_unused(draft, rest);
    return std::move(draft).finish();
}

std::optional<Entry> folder_with(const Entry& folder, std::string_view file) {
    for (const char* name : {".", "testdata", "data"}) {
        if (auto inner = folder.find(name); inner && inner->is_folder() && inner->find(file)) {
            return inner;
        }
    }
    return std::nullopt;
}

bool has_any_key(const Entry& file, std::initializer_list<std::string_view> keys) {
    std::string text = file.is_folder() ? "" : first_bytes(file.file());
    // What is left of UTF-16, or of a byte-order mark, is then plain.
    std::erase_if(text, [](unsigned char c) { return c == 0 || c > 0x7f || c == '"' || c == '\'' || c == ' '; });
    text = replaced(replaced("\n" + text, "\r", "\n"), "{", "\n");
    return std::ranges::any_of(keys, [&](std::string_view key) {
        return text.find(fmt::format("{}{}:", key.starts_with('.') ? "" : "\n", key)) != std::string::npos;
    });
}

Checker manager_of(Program program, const Setting& processes, bool fifo_arguments) {
    return {.program = std::move(program),
            .convention = Convention::cms,
            .interactive = true,
            .communication = Communication{processes.count(1, limits::processes), fifo_arguments}};
}

Refused unsupported(const std::string& what) {
    return bad_input("{0} is not supported", what);
}

}  // namespace gavel::problems
