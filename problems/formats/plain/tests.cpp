#include "problems/formats/plain/tests.hpp"

#include <algorithm>
#include <iterator>
#include <set>

#include "problems/formats/plain/pairing.hpp"
#include "problems/formats/plain/reader.hpp"
#include "problems/formats/table.hpp"
#include "problems/names.hpp"

namespace gavel::problems::plain {
namespace {

bool starts_with_any(std::string_view name, std::initializer_list<std::string_view> words) {
    return std::ranges::any_of(words, [lower = lower_case(name)](auto word) { return lower.starts_with(word); });
}

// Such as "Subtask 2 (30 points)", for the word "subtask".
bool is_numbered_as(std::string_view name, std::initializer_list<std::string_view> words) {
    const auto digit = name.find_first_of("0123456789");
    std::string word = lower_case(name.substr(0, digit));
    word.resize(word.find_last_not_of(" _-#.") + 1);
    return digit != std::string_view::npos && std::ranges::find(words, word) != words.end();
}

bool is_subtask_name(std::string_view name) {
    return is_numbered_as(name, {"subtask", "sub task", "sub_task", "sub", "st", "group", "batch", "子任务", "子任務"});
}

bool is_sample_name(std::string_view name) {
    const std::string lower = lower_case(name);
    return starts_with_any(name, {"sample", "example", "样例", "樣例", "範例", "示例"}) ||
           std::ranges::any_of(std::initializer_list<const char*>{".dummy.", "_sample", "-sample", ".sample"},
                               [&](const char* mark) { return lower.find(mark) != std::string::npos; });
}

bool is_test_folder_name(const std::string& name) {
    static const std::set<std::string> names{"data",     "test",      "tests",      "testdata", "test_data",
                                             "testcase", "testcases", "test_cases", "cases",    "sample",
                                             "samples",  "example",   "examples",   "secret",   "数据",
                                             "测试数据", "測資",      "样例",       "樣例",     "範例"};
    return names.contains(lower_case(name));
}

std::vector<std::string> paths_of(const Rest& files) {
    std::vector<std::string> paths;
    std::ranges::transform(files, std::back_inserter(paths), &Rest::value_type::first);
    return paths;
}

// A folder called tests or examples may as well hold whole packages.
bool holds_package(const Entry& folder) {
    return format_of(folder, true) != nullptr || std::ranges::any_of(folder.children(), [](const Entry& child) {
               return child.is_folder() && holds_package(child);
           });
}

bool holds_pair(const Entry& folder) {
    return std::ranges::any_of(pair_tests(paths_of(folder.files())).tests,
                               [](const PairedTest& test) { return test.answer.has_value(); });
}

bool is_part_of_problem(const Entry& folder) {
    const std::string& name = folder.name();
    // A folder such as "fill-in" or "answer-me" that has whole tests is a problem.
    const bool holds_halves = (names_a_side(name) || starts_with_any(name, {"sol", "res"})) && !holds_pair(folder);
    return (is_test_folder_name(name) || ((is_subtask_name(name) || holds_halves) && !has_statement(folder))) &&
           !holds_package(folder);
}

// Folders that hold one test each, such as test01/sum.inp, and not one problem each, such as 1001/test.in.
bool are_single_tests(const std::vector<Entry>& folders) {
    std::set<std::string> inputs;
    bool called_tests = true;
    for (const Entry& folder : folders) {
        std::vector<std::string> names;
        std::ranges::transform(folder.children(), std::back_inserter(names), &Entry::name);
        const Pairing pairing = names.size() == 2 ? pair_tests(names) : Pairing{};
        if (pairing.tests.size() != 1 || !pairing.tests.front().answer) {
            return false;
        }
        inputs.insert(lower_case(pairing.tests.front().input));
        called_tests = called_tests && is_numbered_as(folder.name(), {"test", "case", "testcase", "tc", "测试点"});
    }
    const auto first = std::ranges::min(folders, naturally_before, &Entry::name).name();
    constexpr int lowest_problem_number = 100;
    const bool has_problem_number =
        parse_number<int>(first.substr(std::min(first.find_first_of("0123456789"), first.size()))) >=
        lowest_problem_number;
    return called_tests || (folders.size() > 1 && inputs.size() == 1 && !has_problem_number &&
                            inputs.begin()->find_first_of("0123456789") == std::string::npos);
}

}  // namespace

TestInfo test_info_for(const std::string& stem) {
    TestInfo info;
    std::string name;
    for (const auto& part : std::filesystem::path{stem}) {
        info.sample = info.sample || is_sample_name(part.native());
        name = name.empty() || is_test_folder_name(name) ? part.string() : name + "/" + part.string();
    }
    info.name = (info.sample ? "sample/" : "secret/") + name;
    return info;
}

bool holds_tests(const Entry& folder) {
    std::vector<std::string> paths;
    std::vector<Entry> others;
    for (const Entry& child : folder.children()) {
        if (!child.is_folder()) {
            paths.push_back(child.name());
        } else if (is_part_of_problem(child)) {
            for (const auto& [path, file] : child.files()) {
                paths.push_back(child.name() + "/" + path);
            }
        } else if (child.name() != "attachments") {
            others.push_back(child);
        }
    }
    return std::ranges::any_of(paths, is_calls_name) || !pair_tests(paths).tests.empty() ||
           (!others.empty() && are_single_tests(others));
}

std::vector<std::string> take_tests(Draft& draft, Rest& rest) {
    const Pairing pairing = pair_tests(paths_of(rest));
    if (!pairing.lone_answers.empty()) {
        throw bad_input("these answers have no input: {0}", some_of(pairing.lone_answers));
    }
    const auto take = [&](const std::string& path) { return rest.extract(path).mapped().file(); };
    std::vector<std::string> inputs;
    std::set<std::string> names;
    bool rival_named = false;
    for (const PairedTest& paired : pairing.tests) {
        TestInfo info = test_info_for(paired.name);
        if (!names.insert(info.name).second) {
            info.name = (info.sample ? "sample/" : "secret/") + paired.input;
        }
        info.checker_args = draft.definition.checker_args;
        draft.tests.push_back(
            {info, take(paired.input), paired.answer ? std::optional{take(*paired.answer)} : std::nullopt});
        inputs.push_back(paired.input);
        if (paired.rival && !std::exchange(rival_named, true)) {
            draft.leave_out(
                say("Both {0} and {1} could be the answer to {2}. The first is used, here and in like cases.",
                    *paired.answer, *paired.rival, paired.input));
        }
    }
    return inputs;
}

void group_by_folder(Draft& draft) {
    const auto group_of = [](const PackageTest& test) {
        std::filesystem::path group;
        for (const auto& part : std::filesystem::path{test.info.name}.parent_path()) {
            if (is_subtask_name(part.native())) {
                return (group / part).string();
            }
            group /= part;
        }
        return std::string{"secret/other"};
    };
    std::vector<std::string> names;
    for (const PackageTest& test : draft.tests) {
        if (!test.info.sample && std::ranges::find(names, group_of(test)) == names.end()) {
            names.push_back(group_of(test));
        }
    }
    if (names.size() < 2) {
        return;
    }
    for (PackageTest& test : draft.tests) {
        test.info.group = test.info.sample ? "" : group_of(test);
    }
    for (const std::string& name : names) {
        draft.definition.groups.push_back({name, 100.0 / static_cast<double>(names.size())});
    }
    draft.leave_out(
        say("The {0} subtasks share 100 points equally. Each earns its share when all its tests pass.", names.size()));
}

void note_unused(Draft& draft, const Rest& rest) {
    if (!rest.empty()) {
        draft.leave_out(say("Not used: {0}.", some_of(paths_of(rest))));
    }
}

}  // namespace gavel::problems::plain
