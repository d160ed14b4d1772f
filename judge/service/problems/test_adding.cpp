// add_tests() of test_editing.hpp.
#include <algorithm>
#include <map>
#include <set>

#include "judge/service/problems/call_tests.hpp"
#include "judge/service/problems/catalogue.hpp"
#include "judge/service/problems/revisions/changes.hpp"
#include "judge/service/problems/revisions/revisions.hpp"
#include "judge/service/problems/test_editing.hpp"
#include "judge/service/problems/test_preparation.hpp"
#include "judge/service/problems/test_trials.hpp"
#include "judge/store/contents.hpp"
#include "judge/store/submissions.hpp"
#include "problems/grammar/inference.hpp"
#include "problems/limits.hpp"
#include "support/parallel.hpp"
#include "support/strings.hpp"
#include "support/text.hpp"

namespace gavel::service {
namespace {

constexpr std::size_t longest_test_name = 100;
constexpr std::size_t most_tests_at_once = 1000;
// Accepted solutions should finish in this fraction of the limit, so that a slower machine still accepts them.
constexpr int time_headroom = 3;
// Layouts are compared in memory. Tests past these amounts take no part.
constexpr ByteSize most_read_of_other_tests = mib(8);
constexpr ByteSize most_read_of_new_tests = mib(32);

// Gives new tests their names, and knows which inputs a problem already has.
class TestIndex {
public:
    explicit TestIndex(const ProblemState& state) {
        for (const Test& test : state.task.tests) {
            add(test);
        }
        for (const HeldTest& held : state.held) {
            names_.insert(held.test.info.name);
            held_inputs_.emplace(held.test.input, held.test.info.name);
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

    [[nodiscard]] std::string name_for(const NewTest& test, const Hash& input) const {
        if (const auto held = held_inputs_.find(input);
            held != held_inputs_.end() && test.name.value_or(held->second) == held->second) {
            return held->second;
        }
        if (!test.shown_name.empty()) {
            std::string name = test.shown_name;
            for (int suffix = 2; names_.contains(name); ++suffix) {
                name = fmt::format("{} ({})", test.shown_name, suffix);
            }
            return name;
        }
        if (!test.name) {
            const std::string stem = std::filesystem::path{test.file()}.stem();
            const std::string base = "added/" + (is_plain_line(stem, longest_test_name) ? stem : "test");
            std::string name = base;
            for (int suffix = 2; names_.contains(name); ++suffix) {
                name = fmt::format("{}-{}", base, suffix);
            }
            return name;
        }
        if (test.name->empty() || !is_plain_line(*test.name, longest_test_name)) {
            throw bad_input("A name is one line of at most {0} characters.", longest_test_name);
        }
        check_unused(*test.name);
        return *test.name;
    }

    void check_unused(const std::string& name) const {
        if (names_.contains(name)) {
            throw Refused{refuse(Refusal::Kind::conflict,
                                 "There is already a test {0}. Remove it first, or use another name.", name)};
        }
    }

private:
    std::set<std::string> names_;
    std::map<Hash, std::string> inputs_;
    std::map<Hash, std::string> held_inputs_;
};

problems::TestInfo info_for(const Task& task, const NewTest& test) {
    const auto& groups = task.definition.groups;
    if (test.group && std::ranges::count(groups, *test.group, &problems::Group::name) == 0) {
        throw bad_input("This problem has no test group {0}.", *test.group);
    }
    problems::TestInfo info{.name_shown = task.definition.calls && (test.name || !test.shown_name.empty()),
                            .sample = test.sample,
                            .checker_args = task.definition.checker_args};
    if (!test.sample && !groups.empty()) {
        info.group = test.group.value_or(groups.back().name);
        // A group's tests share its bounds and its comparison.
        const auto sibling = std::ranges::find(task.tests, info.group, [](const Test& t) { return t.info.group; });
        if (sibling != task.tests.end()) {
            info.checker_args = sibling->info.checker_args;
            info.validator_args = sibling->info.validator_args;
        }
    }
    return info;
}

struct FreshTest : TestTrial {
    std::size_t report = 0;  // Its place among the added tests.
};

// Tests that wait for a first solution count among the others.
void hold_misfits(App& app, const ProblemState& state, std::vector<FreshTest>& fresh) {
    std::vector<Hash> others;
    std::ranges::transform(state.task.tests, std::back_inserter(others), &Test::input);
    for (const HeldTest& held : state.held) {
        if (held.cause == HeldFor::solution && !state.task.definition.solver) {
            others.push_back(held.test.input);
        }
    }
    std::multimap<ByteSize, Hash> by_size;
    for (const Hash& input : others) {
        by_size.emplace(size_of_content(app, input), input);
    }
    std::vector<std::string> tests;
    for (ByteSize total; const auto& [size, input] : by_size) {
        total = total + size;
        if (total <= most_read_of_other_tests) {
            tests.push_back(read_content(app, input, size));
        }
    }
    std::vector<FreshTest*> checked;
    std::vector<std::string> inputs;
    for (ByteSize total; FreshTest & one : fresh) {
        const ByteSize size = size_of_content(app, one.test.input);
        if (one.cause == HeldFor::solution && total + size <= most_read_of_new_tests) {
            total = total + size;
            checked.push_back(&one);
            inputs.push_back(read_content(app, one.test.input, size));
        }
    }
    using Views = std::vector<std::string_view>;
    const auto broken = problems::break_layout(Views{tests.begin(), tests.end()}, Views{inputs.begin(), inputs.end()});
    for (std::size_t i = 0; i < checked.size(); ++i) {
        checked[i]->cause = broken[i] ? HeldFor::layout : HeldFor::solution;
    }
}

// Leaves the verdict of the reference solution in each test, and what else the accepted solutions found in the reports.
void try_accepted_solutions(App& app, const Task& task, std::vector<FreshTest>& fresh, AddedTests& added) {
    const problems::Program* reference = reference_of(app, task.definition);
    if (reference == nullptr) {
        return;
    }
    std::vector<const problems::Program*> programs{reference};
    for (const problems::Solution& solution : task.definition.solutions) {
        if (solution.folder == "accepted" && solution.program.files != reference->files) {
            programs.push_back(&solution.program);
        }
    }
    std::vector<FreshTest*> tried;
    std::vector<Test> tests;
    for (FreshTest& one : fresh) {
        if (!one.run.failure) {
            tried.push_back(&one);
            tests.push_back(one.test);
        }
    }
    std::vector<std::vector<SolutionRun>> runs(programs.size());
    for_each_index(programs.size(), app.settings.slots,
                   [&](std::size_t i) { runs[i] = try_solution(app, task, *programs[i], tests); });
    const auto limit = task.definition.time_limit.value();
    for (std::size_t t = 0; t < tried.size(); ++t) {
        tried[t]->run = runs.front()[t];
        auto& warnings = added.tests[tried[t]->report].warnings;
        for (std::size_t i = 0; i < programs.size() && !tried[t]->run.failure; ++i) {
            const SolutionRun& run = runs[i][t];
            if (run.failure) {
                warnings.push_back(*run.failure);
            } else if (run.time && *run.time * time_headroom > limit) {
                warnings.push_back(say("The solution {0} needs {1} ms, over a third of the {2} ms time limit.",
                                       programs[i]->name, run.time->count(), limit.count()));
            }
        }
    }
}

void put_fresh_tests(ProblemState& state, const std::vector<FreshTest>& fresh) {
    std::set<Hash> inputs;
    for (const FreshTest& one : fresh) {
        inputs.insert(one.test.input);
    }
    std::erase_if(state.held, [&](const HeldTest& held) { return inputs.contains(held.test.input); });
    // Someone else may have added a test meanwhile.
    const TestIndex index{state};
    for (const FreshTest& one : fresh) {
        index.check_unused(one.test.info.name);
        one.run.note_time(state.solution_times, one.test);
        if (const auto held = one.held()) {
            state.held.push_back(*held);
        } else {
            state.task.tests.push_back(one.test);
        }
    }
    if (state.task.tests.size() + state.held.size() > problems::limits::tests) {
        throw Refused{refuse(Refusal::Kind::too_large, "A problem has at most {0} tests.", problems::limits::tests)};
    }
}

// Stores the data of those that are no duplicates.
std::vector<FreshTest> prepare_tests(App& app, const ProblemState& state, std::span<const NewTest> tests,
                                     AddedTests& added) {
    const TemporaryDirectory folder = app.cache().workspace();
    TestIndex index{state};
    std::vector<FreshTest> fresh;
    std::vector<std::filesystem::path> files;
    for (const NewTest& wanted : tests) {
        Test test{.info = info_for(state.task, wanted)};
        const PreparedTest prepared =
            prepare_test(app, state.task, test.info, wanted, folder.path() / std::to_string(fresh.size()));
        if (prepared.dropped) {
            ++added.dropped;
            continue;
        }
        test.input = hash_of_file(prepared.input);
        if (const std::string* twin = index.name_of_input(test.input)) {
            added.tests.push_back({.label = wanted.label, .name = *twin, .duplicate = true});
            continue;
        }
        test.info.name = index.name_for(wanted, test.input);
        index.add(test);
        files.push_back(prepared.input);
        if (prepared.answer) {
            test.answer = hash_of_file(files.emplace_back(*prepared.answer));
        }
        const bool unconfirmed = wanted.from_inferred_rules && !has_written_rules(state.task.definition);
        const HeldFor cause = prepared.broken_rule ? HeldFor::layout : unconfirmed ? HeldFor::rules : HeldFor::solution;
        const SolutionRun run{.failure = prepared.doubt};
        const TestTrial trial{test, run, cause, prepared.broken_rule};
        fresh.push_back({trial, added.tests.size()});
        added.tests.push_back({.label = wanted.label, .name = test.info.name, .cleaned = prepared.cleaned});
        if (const auto warning =
                state.task.definition.calls && prepared.answer ? warning_of_throwing(*prepared.answer) : std::nullopt) {
            added.tests.back().warnings.push_back(*warning);
        }
        if (std::filesystem::is_empty(prepared.input) && !state.task.tests.empty()) {
            added.tests.back().warnings.push_back(say("The input is empty. Remove the test if that is a mistake."));
        }
    }
    std::ignore = store::put_contents(app.db(), files, current_time());
    return fresh;
}

}  // namespace

NewTest new_test_from(const problems::PackageTest& test) {
    const std::string& name = test.info.name;
    return {
        .label = replaced(name.substr(name.find('/') + 1), "/", "-") + (extension_of(name) == ".calls" ? "" : ".in"),
        .input = test.input,
        .answer = test.answer,
        .sample = test.info.sample};
}

AddedTests add_tests(App& app, const Viewer& admin, const EditableProblem& problem, std::span<const NewTest> tests) {
    ProblemState state = state_of(app, problem.id);
    const TemporaryDirectory folder = app.cache().workspace();
    const bool are_calls = adopt_calls(app, state, tests);
    const std::vector<NewTest> single =
        are_calls ? split_calls(tests, folder.path()) : std::vector<NewTest>{tests.begin(), tests.end()};
    if (single.size() > most_tests_at_once) {
        throw Refused{refuse(Refusal::Kind::too_large, "Add at most {0} tests at a time.", most_tests_at_once)};
    }
    AddedTests added;
    std::vector<FreshTest> fresh = prepare_tests(app, state, single, added);
    if (fresh.empty()) {
        return added;
    }
    if (!are_calls && !has_written_rules(state.task.definition)) {
        hold_misfits(app, state, fresh);
    }
    try_accepted_solutions(app, state.task, fresh, added);
    std::vector<std::string> names;
    for (const FreshTest& one : fresh) {
        if (const auto held = one.held()) {
            added.tests[one.report].held = held->reason;
        }
        names.push_back(one.test.info.name);
    }
    revise_problem(app, admin, problem, fmt::format("test add {} --name {}", problem.id, short_list(names)),
                   [&](ProblemState& next) {
                       adopt_calls(app, next, tests);
                       put_fresh_tests(next, fresh);
                   });
    if (std::ranges::any_of(fresh, [](const FreshTest& one) { return !one.held(); })) {
        added.unmet_submissions = store::count_accepted(app.db(), problem.id);
    }
    return added;
}

}  // namespace gavel::service
