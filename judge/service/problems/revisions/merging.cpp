#include "judge/service/problems/revisions/merging.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "judge/model/test_limits.hpp"
#include "judge/service/problems/revisions/editing_steps.hpp"
#include "judge/service/problems/revisions/file_keys.hpp"
#include "problems/comparison_flags.hpp"

namespace gavel::service {
namespace {

using problems::Definition;

// These hold many things, each of which is edited or not by itself.
void keep_edited_items(const Definition& earlier, const Definition& present, Definition& next) {
    const auto has_language = [](const Definition& definition, const problems::Statement& statement) {
        return std::ranges::count(definition.statements, statement.language, &problems::Statement::language) > 0;
    };
    std::erase_if(next.statements, [&](const problems::Statement& statement) {
        return has_language(earlier, statement) && !has_language(present, statement);
    });
    std::erase_if(next.statement_files, [&](const auto& file) {
        return earlier.statement_files.contains(file.first) && !present.statement_files.contains(file.first);
    });
    for (problems::Statement statement : present.statements) {
        if (is_edited(statement.file)) {
            statement.title = statement.title == present.title ? next.title : statement.title;
            put_statement(next, statement);
        }
    }
    for (const auto& [name, key] : present.statement_files) {
        if (is_edited(key)) {
            next.statement_files[name] = key;
        }
    }
    for (const problems::Solution& solution : present.solutions) {
        if (std::ranges::any_of(solution.program.files, [](const auto& file) { return is_edited(file.second); })) {
            put_solution(next, solution);
        }
    }
}

void keep_edited_definition(const Definition& earlier, const Definition& present, Task& next) {
    static const std::set<std::string_view> done_apart{"statements", "statement_files", "solutions",
                                                       "title",      "checker_args",    "prompts"};
    const boost::json::value before = boost::json::value_from(earlier);
    const boost::json::value edited = boost::json::value_from(present);
    boost::json::value merged = boost::json::value_from(next.definition);
    for (const auto& member : edited.as_object()) {
        if (!done_apart.contains(member.key()) && member.value() != before.at(member.key())) {
            merged.at(member.key()) = member.value();
        }
    }
    next.definition = boost::json::value_to<Definition>(merged);
    keep_edited_items(earlier, present, next.definition);
    if (present.title != earlier.title) {
        set_title(next.definition, present.title);
    }
}

bool same_data(const Test& a, const Test& b) {
    return a.input == b.input && a.answer == b.answer;
}

class TestMerger {
public:
    TestMerger(const std::vector<Test>& earlier, const ProblemState& present, const Task& next)
        : present_{present}, next_{next} {
        for (const Test& test : earlier) {
            earlier_[test.info.name] = &test;
        }
        for (const Test& test : present.task.tests) {
            present_tests_[test.info.name] = &test;
        }
        for (const HeldTest& held : present.held) {
            present_tests_[held.test.info.name] = &held.test;
        }
    }

    void merge_into(Merged& merged) {
        auto& tests = merged.state.task.tests;
        tests.clear();
        for (const Test& test : next_.tests) {
            if (const auto kept = of_package(test, merged.notes)) {
                tests.push_back(*kept);
                names_.insert(kept->info.name);
                inputs_.emplace(kept->input, kept->info.name);
            }
        }
        for (const Test& test : present_.task.tests) {
            if (const auto kept = of_admin(test, merged.notes)) {
                tests.push_back(*kept);
            }
        }
        for (const HeldTest& held : present_.held) {
            if (const auto kept = of_admin(held.test, merged.notes)) {
                merged.state.held.push_back({*kept, held.reason, held.cause});
            }
        }
        put_samples_first(tests);
    }

private:
    using ByName = std::map<std::string, const Test*>;

    static const Test* find(const ByName& tests, const std::string& name) {
        const auto found = tests.find(name);
        return found == tests.end() ? nullptr : found->second;
    }

    // What becomes of one of the next package's tests.
    std::optional<Test> of_package(Test test, std::vector<Message>& notes) const {
        const Test* earlier = find(earlier_, test.info.name);
        const Test* present = find(present_tests_, test.info.name);
        const bool is_new = earlier == nullptr || !same_data(*earlier, test);
        if (present == nullptr) {
            return is_new ? std::optional{test} : std::nullopt;
        }
        if (earlier != nullptr && present->info.sample != earlier->info.sample) {
            set_sample(test.info, present->info.sample, next_.definition);
        }
        if (!is_new) {
            test.input = present->input;
            test.answer = present->answer;
        } else if (!same_data(*present, test) && (earlier == nullptr || !same_data(*earlier, *present))) {
            notes.push_back(say("The package's test {0} replaces yours of that name.", test.info.name));
        }
        return test;
    }

    // The test again, if an admin added it and the package has nothing in its place.
    std::optional<Test> of_admin(Test test, std::vector<Message>& notes) const {
        const std::string& name = test.info.name;
        const Test* earlier = find(earlier_, name);
        if (names_.contains(name) || (earlier != nullptr && earlier->input == test.input)) {
            return std::nullopt;
        }
        if (const auto twin = inputs_.find(test.input); twin != inputs_.end()) {
            notes.push_back(
                say("The package's test {0} replaces your {1}, which has the same input.", twin->second, name));
            return std::nullopt;
        }
        if (test.info.checker_args == present_.task.definition.checker_args) {
            test.info.checker_args = next_.definition.checker_args;
        }
        const auto& groups = next_.definition.groups;
        if (!test.info.sample && !groups.empty() &&
            std::ranges::count(groups, test.info.group, &problems::Group::name) == 0) {
            notes.push_back(
                say("The added test {0} is in none of the package's groups: it is judged, but earns no points.", name));
        }
        return test;
    }

    const ProblemState& present_;
    const Task& next_;
    ByName earlier_;
    ByName present_tests_;
    // Of the package's tests that are taken.
    std::set<std::string> names_;
    std::map<Hash, std::string> inputs_;
};

}  // namespace

Merged merge_edits(const std::optional<Task>& earlier, const ProblemState& present, const Task& next) {
    Merged merged{.state = {.task = next}};
    Task& task = merged.state.task;
    const std::vector<Test> none;
    TestMerger{earlier ? earlier->tests : none, present, next}.merge_into(merged);
    if (earlier) {
        const Definition& edited = present.task.definition;
        keep_edited_definition(earlier->definition, edited, task);
        set_limits(task.definition, task.tests,
                   edited.time_limit == earlier->definition.time_limit ? std::nullopt : edited.time_limit,
                   edited.memory_limit == earlier->definition.memory_limit ? std::nullopt
                                                                           : std::optional{edited.memory_limit});
        // How `auto` takes numbers follows from the answers, and is no edit.
        const auto chosen = [](const Definition& definition) {
            return problems::with_numbers(definition.checker_args, problems::Numbers::whole);
        };
        if (chosen(edited) != chosen(earlier->definition) && !task.definition.checker) {
            set_comparison_flags(merged.state, edited.checker_args);
        }
    }
    settle_files(task, present.task);
    return merged;
}

}  // namespace gavel::service
