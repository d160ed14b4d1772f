#include "judge/service/problems/revisions/changes.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <span>

#include "judge/model/json.hpp"
#include "judge/service/problems/revisions/file_keys.hpp"
#include "support/strings.hpp"

namespace gavel::service {
namespace {

// What a change to a member of the definition is called. Members that are not named here are "other settings".
Message change_of(std::string_view member, const problems::Definition& before, const problems::Definition& after) {
    const auto milliseconds = [](const problems::Definition& definition) {
        return definition.time_limit.value_or(std::chrono::milliseconds{}).count();
    };
    const auto tags = [](const problems::Definition& definition) {
        return definition.tags.empty() ? say("none") : as_message(short_list(definition.tags));
    };
    const std::map<std::string_view, Message> changes{
        {"title", say("Title: {0} → {1}", before.title, after.title)},
        {"time_limit", say("Time limit: {0} ms → {1} ms", milliseconds(before), milliseconds(after))},
        {"memory_limit",
         say("Memory limit: {0} MB → {1} MB", before.memory_limit.in_mib(), after.memory_limit.in_mib())},
        {"tags", say("Tags: {0} → {1}", tags(before), tags(after))},
        {"difficulty", say("A different difficulty")},
        {"statements", say("A different statement")},
        {"statement_files", say("Different pictures")},
        {"attachments", say("Different attachments")},
        {"editorial", say("A different editorial")},
        {"languages", say("Different languages")},
        {"starters", say("Different starter code")},
        {"data_files", say("Different data files")},
        {"forbidden_words", say("Different forbidden or required words")},
        {"required_words", say("Different forbidden or required words")},
        {"checker", say("A different checker")},
        {"checker_args", say("A different way to compare answers")},
        {"input_file", say("Different files for input or output")},
        {"output_file", say("Different files for input or output")},
        {"output_only", after.output_only ? say("Now output only, with public inputs") : say("No longer output only")},
        {"groups", say("Different groups or points")},
        {"validators", say("Different rules for the input")},
        {"package_grammars", say("Different rules for the input")},
        {"admin_grammar", say("Different rules for the input")},
        {"input_bounds", say("Different rules for the input")},
        {"solutions", say("Different solutions")},
        {"calls", say("Different solutions")},
        {"solver", say("Different solutions")}};
    return changes.contains(member) ? changes.at(member) : say("Different other settings");
}

boost::json::object comparable_definition(const Task& task) {
    problems::Definition definition = task.definition;
    definition.prompts = {};  // They follow from the solution and the tests.
    // A title that follows the problem's own is no change of the statement.
    for (problems::Statement& statement : definition.statements) {
        if (statement.title == definition.title) {
            statement.title.clear();
        }
    }
    return with_contents(definition, task).as_object();
}

void add_definition_changes(const Task& before, const Task& after, std::vector<Message>& changes) {
    const boost::json::object old = comparable_definition(before);
    for (const auto& member : comparable_definition(after)) {
        if (member.value() != old.at(member.key())) {
            Message change = change_of(member.key(), before.definition, after.definition);
            if (std::ranges::count(changes, change) == 0) {
                changes.push_back(std::move(change));
            }
        }
    }
}

struct TestFacts {
    const Test* test = nullptr;
    bool held = false;
    boost::json::value settings;  // But for those that have a line of their own.
};

std::map<std::string, TestFacts> test_facts(const ProblemState& state) {
    std::map<std::string, TestFacts> facts;
    const auto add = [&](const Test& test, bool held) {
        problems::TestInfo info = test.info;
        info.sample = false;
        if (info.checker_args == state.task.definition.checker_args) {
            info.checker_args = {"as the problem's"};
        }
        facts[test.info.name] = {&test, held, with_contents(info, state.task)};
    };
    for (const Test& test : state.task.tests) {
        add(test, false);
    }
    for (const HeldTest& held : state.held) {
        add(held.test, true);
    }
    return facts;
}

void add_test_changes(const ProblemState& before, const ProblemState& after, std::vector<Message>& changes) {
    const auto old = test_facts(before);
    const auto now = test_facts(after);
    const auto add = [&](const Message& kind, const auto& tests, const auto& is_such) {
        std::vector<std::string> names;
        for (const auto& [name, facts] : tests) {
            if (is_such(name, facts)) {
                names.push_back(name);
            }
        }
        std::ranges::sort(names, naturally_before);
        if (!names.empty()) {
            changes.push_back(say("{0} ({1}): {2}", kind, names.size(), short_list(names)));
        }
    };
    const auto add_changed = [&](const Message& kind, const auto& differs) {
        add(kind, now, [&](const std::string& name, const TestFacts& facts) {
            return old.contains(name) && differs(old.at(name), facts);
        });
    };
    add(say("New tests"), now, [&](const std::string& name, const TestFacts&) { return !old.contains(name); });
    add(say("Removed tests"), old, [&](const std::string& name, const TestFacts&) { return !now.contains(name); });
    add_changed(say("Changed tests"), [](const TestFacts& a, const TestFacts& b) {
        return a.test->input != b.test->input || a.test->answer != b.test->answer || a.settings != b.settings;
    });
    add_changed(say("Tests made samples"),
                [](const TestFacts& a, const TestFacts& b) { return !a.test->info.sample && b.test->info.sample; });
    add_changed(say("Samples made secret"),
                [](const TestFacts& a, const TestFacts& b) { return a.test->info.sample && !b.test->info.sample; });
    add(say("Tests held back"), now, [&](const std::string& name, const TestFacts& facts) {
        return facts.held && (!old.contains(name) || !old.at(name).held);
    });
    add_changed(say("Released tests"), [](const TestFacts& a, const TestFacts& b) { return a.held && !b.held; });
}

}  // namespace

std::string short_list(const std::vector<std::string>& names) {
    constexpr std::size_t most = 8;
    return fmt::format("{}{}", fmt::join(std::span{names}.first(std::min(names.size(), most)), ", "),
                       names.size() > most ? ", …" : "");
}

std::vector<Message> changes_between(const ProblemState& before, const ProblemState& after) {
    std::vector<Message> changes;
    add_definition_changes(before.task, after.task, changes);
    const std::size_t of_definition = changes.size();
    add_test_changes(before, after, changes);
    const auto name = [](const Test& test) -> const std::string& { return test.info.name; };
    if (changes.size() == of_definition && !std::ranges::equal(before.task.tests, after.task.tests, {}, name, name)) {
        changes.push_back(say("A different order of tests"));
    }
    return changes;
}

}  // namespace gavel::service
