#include "judge/service/problems/packages/installing.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "judge/model/test_limits.hpp"
#include "judge/service/problems/answer_numbers.hpp"
#include "judge/service/problems/call_tests.hpp"
#include "judge/service/problems/naming.hpp"
#include "judge/service/problems/ownership.hpp"
#include "judge/service/problems/packages/import_steps.hpp"
#include "judge/service/problems/packages/shared_testlib.hpp"
#include "judge/service/problems/prompt_finding.hpp"
#include "judge/service/problems/reference.hpp"
#include "judge/service/problems/revisions/changes.hpp"
#include "judge/service/problems/revisions/merging.hpp"
#include "judge/service/problems/revisions/revisions.hpp"
#include "judge/service/problems/solutions.hpp"
#include "judge/store/admin_actions.hpp"
#include "judge/store/contents.hpp"
#include "judge/store/problems.hpp"
#include "support/command_hint.hpp"

namespace gavel::service {
namespace {

constexpr std::chrono::seconds fallback_time_limit{2};
constexpr std::chrono::seconds output_only_time_limit{60};  // It binds only the package's own solutions.

// A task that has the package's programs, and no tests yet.
Task store_package_files(App& app, const problems::Package& package) {
    std::vector<std::filesystem::path> paths;
    paths.reserve(package.files.size());
    for (const auto& [key, path] : package.files) {
        paths.push_back(path);
    }
    Task task{.definition = package.definition};
    const auto hashes = store::put_contents(app.db(), paths, current_time());
    for (auto hash = hashes.begin(); const auto& [key, path] : package.files) {
        task.files[key] = *hash++;
    }
    return task;
}

std::vector<Test> store_package_tests(App& app, const problems::Package& package) {
    std::vector<std::filesystem::path> paths;
    for (const auto& test : package.tests) {
        paths.insert(paths.end(), {test.input, test.answer.value()});
    }
    const auto hashes = store::put_contents(app.db(), paths, current_time());
    std::vector<Test> tests;
    tests.reserve(package.tests.size());
    for (auto hash = hashes.begin(); const auto& test : package.tests) {
        tests.push_back({.info = test.info, .input = *hash++, .answer = *hash++});
    }
    return tests;
}

// Returns a sentence on where it came from.
Message set_missing_time_limit(App& app, Task& task) {
    const auto derived = derive_time_limit(app, task);
    task.definition.time_limit = derived ? derived->limit : fallback_time_limit;
    if (!derived) {
        return say(
            "The package gives no time limit, and has no accepted solution that passes here to derive one from. Set it "
            "on the problem's page{0}.",
            command_hint("gavel problem edit --time-limit"));
    }
    return say("The package gives no time limit, so it is derived from {0}, which needs {1} ms.", derived->slowest,
               derived->time.count());
}

std::vector<Message> contents_of(const problems::Definition& definition) {
    std::vector<Message> contents;
    const auto add = [&](std::size_t count, const Message& one, Message several) {
        several.arguments = {as_message(count)};
        if (count > 0) {
            contents.push_back(count == 1 ? one : several);
        }
    };
    add(definition.statements.size(), say("1 statement"), say("{0} statements"));
    add(definition.attachments.size(), say("1 attachment"), say("{0} attachments"));
    add(definition.groups.size(), say("1 scored group"), say("{0} scored groups"));
    if (definition.output_only) {
        contents.push_back(say("output only, with public inputs"));
    }
    if (definition.checker) {
        contents.push_back(definition.checker->communication ? say("a manager")
                           : definition.checker->interactive ? say("an interactor")
                                                             : say("a checker"));
    }
    add(definition.validators.size() + definition.package_grammars.size(), say("1 input validator"),
        say("{0} input validators"));
    add(definition.solutions.size(), say("1 solution"), say("{0} solutions"));
    return contents;
}

Merged merged_with_edits(App& app, const ReadyPackage& package, const std::optional<ProblemState>& present) {
    if (!present || package.options.discard_edits) {
        return {.state = {.task = package.task}};
    }
    Merged merged = merge_edits(store::package_of(app.db(), package.id), *present, package.task);
    set_limits(merged.state.task.definition, merged.state.task.tests, package.options.time_limit,
               package.options.memory_limit);
    if (merged.state.task.definition.calls) {
        read_interface(app, merged.state.task);  // The solver may be an admin's.
    }
    if (const auto numbers = problems::numbers_named(package.auto_flag)) {
        set_numbers(merged.state, *numbers);
    }
    return merged;
}

// By the tests and the solution that the problem will have, an admin's among them.
void derive_package_rules(App& app, ReadyPackage& package) {
    Task merged = merged_with_edits(app, package, store::find_state(app.db(), package.id)).state.task;
    package.task.definition.prompts = merged.definition.prompts = find_prompts(app, merged);
    if (problems::numbers_in(merged.definition.checker_args)) {
        const problems::Numbers numbers = decide_numbers(app, package.id, merged);
        package.auto_flag = problems::flag_of(numbers);
        ProblemState own{.task = std::move(package.task)};
        set_numbers(own, numbers);
        package.task = std::move(own.task);
    }
}

// Tests that are judged already under the same solution are not tried again, so an admin's release stands.
void try_reference_solution(App& app, ReadyPackage& package, const Reporter& report) {
    const auto present = store::find_state(app.db(), package.id);
    const Task task = merged_with_edits(app, package, present).state.task;
    if (!task.definition.solver) {
        return;
    }
    std::set<std::pair<Hash, Hash>> known;
    if (present &&
        with_contents(present->task.definition.solver, present->task) == with_contents(task.definition.solver, task)) {
        package.solution_times = present->solution_times;
        for (const Test& test : present->task.tests) {
            known.emplace(test.input, test.answer);
        }
    }
    std::vector<Test> tests = task.tests;
    std::erase_if(tests, [&](const Test& test) { return known.contains({test.input, test.answer}); });
    report(say("trying the solution"));
    const auto runs = try_solution(app, task, *task.definition.solver, tests);
    for (auto run = runs.begin(); const Test& test : tests) {
        run->note_time(package.solution_times, test);
        if (run->failure) {
            package.failed.push_back({test, *run->failure});
        }
        ++run;
    }
}

void hold_failed_tests(const std::vector<HeldTest>& failed, ProblemState& state, std::vector<Message>& notes) {
    constexpr std::size_t most_notes = 8;
    std::map<std::pair<Hash, Hash>, Message> reasons;
    for (const HeldTest& held : failed) {
        reasons[{held.test.input, held.test.answer}] = held.reason;
    }
    const auto fails = [&](const Test& test) { return reasons.contains({test.input, test.answer}); };
    auto& tests = state.task.tests;
    if (!tests.empty() && std::ranges::all_of(tests, fails)) {
        notes.push_back(
            say("The reference solution fails every test, so it may be at fault, and none is held back. {0}",
                failed.front().reason));
        return;
    }
    std::size_t count = 0;
    for (const Test& test : tests) {
        if (fails(test)) {
            state.held.push_back({test, reasons.at({test.input, test.answer})});
            if (++count <= most_notes) {
                notes.push_back(say("The test {0} is held back. {1}", test.info.name, state.held.back().reason));
            }
        }
    }
    if (count > most_notes) {
        notes.push_back(say("Tests held back in all: {0}.", count));
    }
    std::erase_if(tests, fails);
}

struct Installation {
    ProblemState state;
    Imported report;
};

Installation plan_installation(App& app, const ReadyPackage& package) {
    const auto problem = store::find_problem(app.db(), package.id);
    const auto present = store::find_state(app.db(), package.id);
    auto [state, of_tests] = merged_with_edits(app, package, present);
    const problems::Definition& definition = state.task.definition;
    const std::optional<bool> visible = package.options.visible;
    Imported report{.id = package.id,
                    .title = definition.title,
                    .format = package.format,
                    .time_limit = definition.time_limit.value(),
                    .memory_limit = definition.memory_limit,
                    .replaced = problem.has_value(),
                    .hidden = !visible.value_or(problem ? !problem->hidden : package.bundle.has_value()),
                    .awaits_publishing = !visible && !problem && !package.bundle,
                    .revision = problem ? number(problem->revision) + 1 : 1,
                    .contents = contents_of(package.task.definition),
                    .notes = package.notes};
    std::ranges::move(of_tests, std::back_inserter(report.notes));
    if (present) {
        report.kept = changes_between({.task = package.task}, state);
    }
    hold_failed_tests(package.failed, state, report.notes);
    state.solution_times = package.solution_times;
    if (present) {
        report.changes = changes_between(*present, state);
    }
    report.tests = static_cast<int>(state.task.tests.size());
    return {std::move(state), std::move(report)};
}

}  // namespace

ReadyPackage prepare_package(App& app, problems::Package package, const ImportOptions& options, const Reporter& report,
                             const std::optional<std::string>& bundle) {
    const TemporaryDirectory made = app.cache().workspace();
    if (package.testlib) {
        adopt_testlib(app, *package.testlib);
    }
    set_limits(package.definition, package.tests, options.time_limit, options.memory_limit);
    package.definition.tags = tidy_tags(package.definition.tags);
    convert_statements(app, package, made.path());
    if (!bundle) {
        drop_foreign_tools(app, package);
    }
    ReadyPackage ready{.id = package.id,
                       .format = package.format,
                       .options = options,
                       .task = store_package_files(app, package),
                       .bundle = bundle};
    Task& task = ready.task;

    if (task.definition.checker) {
        report(say("building the checker"));
    }
    const auto fault = checker_fault(app, task);
    if (fault && store::find_problem(app.db(), package.id)) {
        throw bad_input("The problem {0} was left as it is, because {1}", package.id, *fault);
    }
    if (fault) {
        package.left_out.push_back(say("It is hidden and cannot be judged until this is fixed: {0}", *fault));
        ready.options.visible = false;
    }

    if (task.definition.calls) {
        prepare_calls(app, task, package, made.path());
    }
    generate_secret_tests(app, task, package, made.path());
    if (std::ranges::any_of(package.tests, [](const auto& test) { return !test.answer; })) {
        report(say("making the answers"));
    }
    solve_unanswered_tests(app, task, package, made.path(), options.encoding);
    report(say("storing the tests ({0})", package.tests.size()));
    task.tests = store_package_tests(app, package);
    if (!task.definition.time_limit && task.definition.output_only) {
        task.definition.time_limit = output_only_time_limit;
    }
    if (!task.definition.time_limit) {
        report(say("timing the accepted solutions"));
        package.left_out.push_back(set_missing_time_limit(app, task));
    }
    if (!bundle && !fault) {
        derive_package_rules(app, ready);
        try_reference_solution(app, ready, report);
    }
    ready.notes = std::move(package.left_out);
    return ready;
}

Imported preview_package(App& app, const ReadyPackage& package) {
    const store::Transaction snapshot{app.db(), store::Transaction::Mode::read};
    return plan_installation(app, package).report;
}

Imported save_package(App& app, const Teacher& admin, const ReadyPackage& package) {
    store::Transaction transaction{app.db()};
    auto [state, report] = plan_installation(app, package);
    if (report.replaced && !may_edit_problem(app, admin, package.id)) {
        throw Refused{refuse(Refusal::Kind::conflict, "There is already a problem {0}.", package.id)};
    }
    std::vector<Message> changes = report.changes;
    changes.insert(changes.begin(), package.bundle ? say("Installed with gavel")
                                                   : say("Imported: {0}", Message{.pattern = package.format}));
    store::add_revision(
        app.db(), package.id, state,
        {.made_at = admin.now, .author = author_name(admin), .changes = std::move(changes), .package = &package.task});
    store::set_bundle(app.db(), package.id, package.bundle);
    if (!report.replaced) {
        claim_problem(app, admin, package.id);
    }
    store::set_hidden(app.db(), package.id, report.hidden);
    if (!package.bundle) {
        store::record_action(app.db(), admin, "problem import " + package.id);
    }
    transaction.commit();
    return report;
}

}  // namespace gavel::service
