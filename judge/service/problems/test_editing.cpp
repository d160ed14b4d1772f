#include "judge/service/problems/test_editing.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "judge/service/problems/catalogue.hpp"
#include "judge/service/problems/test_preparation.hpp"
#include "judge/store/admin_actions.hpp"
#include "judge/store/contents.hpp"
#include "judge/store/problems.hpp"
#include "judge/store/submissions.hpp"
#include "support/parallel.hpp"
#include "support/text.hpp"

namespace gavel::service {
namespace {

constexpr std::size_t longest_test_name = 100;
constexpr std::size_t most_tests_at_once = 1000;
// Accepted solutions should finish in this fraction of the limit, so that a slower machine still accepts them.
constexpr int time_headroom = 3;

// Gives new tests their names, and knows which inputs a problem already has.
class TestIndex {
public:
    explicit TestIndex(const Task& task) {
        for (const Test& test : task.tests) {
            add(test);
        }
    }

    void add(const Test& test) {
        names_.insert(test.info.name);
        inputs_.emplace(test.input, test.info.name);
    }

    [[nodiscard]] const std::string* name_of_input(const Hash& input) const {
        const auto found = inputs_.find(input);
        return found == inputs_.end() ? nullptr : &found->second;
    }

    [[nodiscard]] OrRefusal<std::string> name_for(const NewTest& test) const {
        if (!test.name) {
            const std::string stem = std::filesystem::path{test.label}.stem();
            const std::string base = "added/" + (is_plain_line(stem, longest_test_name) ? stem : "test");
            std::string name = base;
            for (int suffix = 2; names_.contains(name); ++suffix) {
                name = fmt::format("{}-{}", base, suffix);
            }
            return name;
        }
        if (test.name->empty() || !is_plain_line(*test.name, longest_test_name)) {
            return refuse(Refusal::Kind::invalid, "A name is one line of at most {0} characters.", longest_test_name);
        }
        if (const auto check = check_unused(*test.name); !check) {
            return check.error();
        }
        return *test.name;
    }

    [[nodiscard]] OrRefusal<> check_unused(const std::string& name) const {
        if (names_.contains(name)) {
            return refuse(Refusal::Kind::conflict, "There is already a test {0}. Remove it first, or use another name.",
                          name);
        }
        return {};
    }

private:
    std::set<std::string> names_;
    std::map<Hash, std::string> inputs_;
};

OrRefusal<problems::TestInfo> info_for(const Task& task, const NewTest& test) {
    const auto& groups = task.definition.groups;
    if (test.group && std::ranges::count(groups, *test.group, &problems::Group::name) == 0) {
        return refuse(Refusal::Kind::invalid, "This problem has no test group {0}.", *test.group);
    }
    problems::TestInfo info{.sample = test.sample, .checker_args = task.definition.checker_args};
    if (!test.sample && !groups.empty()) {
        info.group = test.group.value_or(groups.back().name);
        // A group's tests share its bounds and its comparison.
        const auto sibling = std::ranges::find(task.tests, info.group, [](const Test& t) { return t.info.group; });
        if (sibling != task.tests.end()) {
            info = sibling->info;
        }
    }
    return info;
}

std::vector<std::string> warnings_for(App& app, Task task, const Test& test) {
    task.tests = {test};
    task.tests.front().info.group.clear();
    task.definition.groups.clear();
    const auto limit = task.definition.time_limit.value();
    const auto& solutions = task.definition.solutions;
    std::vector<std::string> warnings(solutions.size());
    for_each_index(solutions.size(), app.settings.slots, [&](std::size_t i) {
        if (solutions[i].folder != "accepted") {
            return;
        }
        const problems::Program& program = solutions[i].program;
        const Result result = app.slots.borrow()->judge(task, program);
        if (result.tests.empty()) {
            return;  // Its language is not installed.
        }
        if (result.verdict != Verdict::accepted) {
            warnings[i] = fmt::format("the accepted solution {} gets {} on it, with a time limit of {} ms",
                                      program.name, code_of(result.verdict), limit.count());
        } else if (result.time * time_headroom > limit) {
            warnings[i] = fmt::format("the accepted solution {} needs {} ms, over a third of the {} ms time limit",
                                      program.name, result.time.count(), limit.count());
        }
    });
    std::erase(warnings, "");
    return warnings;
}

OrRefusal<> store_added_tests(App& app, const Viewer& admin, const Problem& problem, std::span<const Test> tests) {
    store::Transaction transaction{app.db()};
    // Someone else may have added a test meanwhile.
    const TestIndex index{store::load_task(app.db(), problem.id)};
    for (const Test& test : tests) {
        if (auto check = index.check_unused(test.info.name); !check) {
            return check;
        }
        store::add_test(app.db(), problem.id, test, admin.now);
        store::record_action(app.db(), admin, fmt::format("test add {} --name {}", problem.id, test.info.name));
    }
    transaction.commit();
    return {};
}

}  // namespace

OrRefusal<AddedTests> add_tests(App& app, const Viewer& admin, const Problem& problem, std::span<const NewTest> tests) {
    if (tests.size() > most_tests_at_once) {
        return refuse(Refusal::Kind::too_large, "Add at most {0} tests at a time.", most_tests_at_once);
    }
    const auto task = task_of(app, problem.id);
    const TemporaryDirectory folder;
    TestIndex index{*task};
    AddedTests added;
    std::vector<Test> fresh;
    std::vector<std::filesystem::path> files;
    for (const NewTest& wanted : tests) {
        auto info = info_for(*task, wanted);
        if (!info) {
            return info.error();
        }
        const auto prepared = prepare_test(app, *task, *info, wanted, folder.path() / std::to_string(fresh.size()));
        if (!prepared) {
            return prepared.error();
        }
        const Hash input = hash_of_file(prepared->input);
        if (const std::string* twin = index.name_of_input(input)) {
            added.tests.push_back({.label = wanted.label, .name = *twin, .duplicate = true});
            continue;
        }
        const auto name = index.name_for(wanted);
        if (!name) {
            return name.error();
        }
        info->name = *name;
        fresh.push_back({.info = *info, .input = input, .answer = hash_of_file(prepared->answer)});
        index.add(fresh.back());
        files.insert(files.end(), {prepared->input, prepared->answer});
        added.tests.push_back({.label = wanted.label, .name = *name, .cleaned = prepared->cleaned});
    }

    std::ignore = store::put_contents(app.db(), files, admin.now);
    for (auto test = fresh.begin(); AddedTest & report : added.tests) {
        if (!report.duplicate) {
            report.warnings = warnings_for(app, *task, *test++);
        }
    }
    if (const auto stored = store_added_tests(app, admin, problem, fresh); !stored) {
        return stored.error();
    }
    added.unmet_submissions = fresh.empty() ? 0 : store::count_accepted(app.db(), problem.id);
    return added;
}

OrRefusal<Test> find_test(App& app, const Problem& problem, std::string_view name) {
    const auto task = task_of(app, problem.id);
    const auto test = std::ranges::find_if(task->tests, [&](const Test& t) { return t.info.name == name; });
    if (test == task->tests.end()) {
        return refuse(Refusal::Kind::not_found, "The problem {0} has no test {1}.", problem.id, name);
    }
    return *test;
}

OrRefusal<> remove_test(App& app, const Viewer& admin, const Problem& problem, std::string_view name) {
    store::Transaction transaction{app.db()};
    if (const auto test = find_test(app, problem, name); !test) {
        return test.error();
    }
    if (task_of(app, problem.id)->tests.size() == 1) {
        return refuse(Refusal::Kind::conflict, "A problem needs at least one test. Add another first.");
    }
    store::delete_test(app.db(), problem.id, name, admin.now);
    store::record_action(app.db(), admin, fmt::format("test remove {} {}", problem.id, name));
    transaction.commit();
    return {};
}

}  // namespace gavel::service
