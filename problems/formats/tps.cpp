// A task as the IOI prepares it, with its Task Preparation System.
#include <algorithm>
#include <map>
#include <set>

#include "problems/formats/foreign.hpp"
#include "problems/formats/graders.hpp"
#include "problems/formats/judges.hpp"

namespace gavel::problems::tps {
namespace {

using TestNames = std::set<std::string>;

// JSON is YAML, but for tabs.
Setting json_in(const Entry& file) {
    return Setting::parse(replaced(file.text(limits::settings_size), "\t", " "), file.where());
}

bool is_on(const Setting& setting, bool by_default) {
    return setting ? setting.is_true() : by_default;
}

bool is_header(const Entry& file) {
    return extension_of(file.name()) == ".h" || extension_of(file.name()) == ".hpp";
}

// With the headers beside it that it includes. Their testlib.h is changed, so no other copy would do.
Program tool_in(Draft& draft, const Entry& folder, const std::string& name) {
    const Entry file = folder.get(name);
    Program program = draft.add_program(file);
    const std::string source = file.bytes(limits::text_size);
    for (const Entry& other : folder.children()) {
        if (is_header(other) && source.find(other.name()) != std::string::npos) {
            if (!unless_refused([&] { return other.file(); })) {
                throw bad_input(
                    "{0} links to a file that is not here: import the whole repository, with its submodules",
                    other.where());
            }
            program.files[other.name()] = draft.add(other);
        }
    }
    return program;
}

void read_statement(Draft& draft, const Entry& root) {
    if (const auto text = root.find("statement/index.md")) {
        draft.add_statement(*text, "en", draft.definition.title);
    }
    for (const Entry& file : root.children_of("statement")) {
        if (is_picture_name(file.name())) {
            draft.definition.statement_files[file.name()] = draft.add(file);
        }
    }
}

// What contestants were given. Its examples are for the public grader, and differ from the tests.
void read_public_folder(Draft& draft, const Entry& folder) {
    const auto files = folder.files();
    for (const auto& [path, file] : files) {
        if (path != "files") {
            draft.definition.attachments[path] = draft.add(file);
        }
        const auto output = files.find(without_extension(path) + ".out");
        if (extension_of(path) == ".in" && output != files.end()) {
            draft.definition.examples.push_back(
                {"sample/" + without_extension(file.name()), draft.add(file), draft.add(output->second)});
        }
    }
}

// Returns whether they take the names of FIFOs, as they did before TPS joined those to the standard streams.
bool read_graders(Draft& draft, const Entry& root, const Setting& problem) {
    std::vector<Entry> sources;
    std::vector<Entry> headers;
    bool fifo_arguments = false;
    for (const auto& [folder, key] : {std::pair{"cpp", "cpp_enabled"},
                                      {"java", "java_enabled"},
                                      {"pas", "pascal_enabled"},
                                      {"py", "python_enabled"}}) {
        for (const Entry& file :
             is_on(problem[key], true) ? root.children_of(fmt::format("grader/{}", folder)) : std::vector<Entry>{}) {
            if (is_header(file)) {
                headers.push_back(file);
            } else if (is_source_name(file.name())) {
                sources.push_back(file);
                const std::string text = file.bytes(limits::text_size);
                fifo_arguments |=
                    text.find("argv[2]") != std::string::npos || text.find("args[1]") != std::string::npos;
            }
        }
    }
    add_graders(draft, sources, problem["grader_name"] ? problem["grader_name"].text() : "grader",
                {problem["name"].text()});
    add_submission_resources(draft, headers);
    return fifo_arguments;
}

void read_programs(Draft& draft, const Entry& root, const Setting& problem) {
    Definition& definition = draft.definition;
    const std::string type = problem["type"].text();
    definition.output_only = type == "OutputOnly";
    if (type != "Batch" && type != "Communication" && !definition.output_only) {
        throw unsupported(problem["type"].where() + " " + type);
    }
    const bool fifo_arguments =
        is_on(problem["has_grader"], !definition.output_only) && read_graders(draft, root, problem);
    if (is_on(problem["has_checker"], root.find("checker/checker.cpp").has_value())) {
        definition.checker = {tool_in(draft, root.get("checker"), "checker.cpp"), Convention::cms};
    }
    if (type == "Communication") {
        definition.second_checker = definition.checker;
        definition.checker =
            manager_of(tool_in(draft, root.get("grader"), "manager.cpp"), problem["num_processes"], fifo_arguments);
    }
    if (!definition.checker) {
        definition.checker_args = word_comparison;
    }
    definition.submission_rules.macros = {"EVAL"};
}

// Those of single subtasks would need to be told from the others by their tests, so they are left out.
void read_validators(Draft& draft, const Entry& root, const Setting& subtasks) {
    for (const char* key : {"global_validators", "subtask_sensitive_validators"}) {
        for (const Setting& command : subtasks[key].items()) {
            const std::vector<std::string> words = command.words();
            if (words.size() == 1 || (words.size() == 2 && words.back() == "{subtask}")) {
                draft.definition.validators.push_back(
                    {tool_in(draft, root.get("validator"), words.front()), Convention::testlib});
            }
        }
    }
}

void read_solutions(Draft& draft, const Entry& root) {
    const auto list = root.find("solutions.json");
    for (const auto& [name, claim] : (list ? json_in(*list) : Setting{}).entries()) {
        const auto file = root.find("solution/" + name);
        if (!file || (!draft.definition.included.empty() && !has_grader_for(draft.definition, name))) {
            continue;
        }
        std::set<std::string> verdicts{claim["verdict"].text()};
        for (const auto& [subtask, verdict] : claim["except"].entries()) {
            verdicts.insert(verdict.text());
        }
        const bool right =
            verdicts.size() == 1 && (verdicts.contains("correct") || verdicts.contains("model_solution"));
        draft.definition.solutions.push_back({draft.add_program(*file), right ? "accepted" : "rejected"});
    }
}

// By subtask. Each line of the file names a subtask and one of its tests.
std::map<std::string, TestNames> tests_in(const Entry& mapping) {
    std::map<std::string, TestNames> tests;
    const std::string text = mapping.text(limits::settings_size);
    for (const std::string_view line : lines_of(text)) {
        if (const std::vector<std::string> words = words_of(line); words.size() == 2) {
            tests[words[0]].insert(words[1]);
        }
    }
    return tests;
}

// A subtask that holds all of an earlier one depends on that, so that their tests run once. The samples stay hidden:
// they hold the grader's secret.
void read_subtasks(Draft& draft, const Entry& folder, const Setting& listed) {
    std::map<std::string, TestNames> tests = tests_in(folder.get("mapping"));
    auto entries = listed.entries();
    if (entries.size() > limits::list_length) {
        throw bad_input("{0} has more than {1} items", listed.where(), limits::list_length);
    }
    std::ranges::stable_sort(entries, {}, [](const auto& entry) { return entry.second["index"].number(); });
    std::vector<Subtask> subtasks;
    for (const auto& [name, settings] : entries) {
        Subtask subtask{name, Aggregation::min, settings["score"].number().value_or(0), {}, {}, true};
        TestNames own = tests[name];
        for (const Subtask& earlier : subtasks) {
            if (std::ranges::includes(tests[name], tests[earlier.name])) {
                subtask.needs.push_back(earlier.name);
                std::erase_if(own, [&](const std::string& test) { return tests[earlier.name].contains(test); });
            }
        }
        for (const std::string& test : own.empty() ? tests[name] : own) {
            subtask.cases.push_back({test, folder.get(test + ".in").file(), folder.get(test + ".out").file()});
            subtask.cases.back().output_name = draft.definition.output_only ? fmt::format("output_{}.txt", test) : "";
        }
        subtasks.push_back(std::move(subtask));
        check_case_count(subtasks);
    }
    add_subtasks(draft, subtasks);
    for (PackageTest& test : draft.tests) {
        test.info.validator_args = {test.info.group.substr(test.info.group.find('/') + 1)};
    }
}

}  // namespace

bool recognise(const Entry& folder) {
    return folder.find("problem.json") && folder.find("subtasks.json");
}

Package read(const Entry& folder) {
    if (!folder.find("tests/mapping")) {
        throw bad_input("this is a TPS task whose tests are yet to be generated: run `tps gen` in its folder first");
    }
    const Setting problem = json_in(folder.get("problem.json"));
    const Setting subtasks = json_in(folder.get("subtasks.json"));
    Draft draft{folder.workspace(), problem["name"] ? problem["name"].text() : folder.name(), "TPS"};
    draft.definition.title = problem["title"].text();
    if (const Setting time = problem["time_limit"]) {
        draft.definition.time_limit = time_limit_of(*time.number(), time.where());
    }
    if (const Setting memory = problem["memory_limit"]) {
        draft.definition.memory_limit = size_limit_of(*memory.number(), memory.where());
    }
    read_statement(draft, folder);
    if (const auto given = folder.find("public")) {
        read_public_folder(draft, *given);
    }
    read_programs(draft, folder, problem);
    read_validators(draft, folder, subtasks);
    if (!draft.definition.output_only) {
        read_solutions(draft, folder);
    }
    read_subtasks(draft, folder.get("tests"), subtasks["subtasks"]);
    return std::move(draft).finish();
}

}  // namespace gavel::problems::tps
