#include "judge/service/problems/importing.hpp"

#include <algorithm>
#include <utility>

#include "judge/pipeline/cache.hpp"
#include "judge/service/problems/import_steps.hpp"
#include "judge/service/problems/solutions.hpp"
#include "judge/store/admin_actions.hpp"
#include "judge/store/contents.hpp"
#include "judge/store/problems.hpp"
#include "problems/limits.hpp"

namespace gavel::service {
namespace {

constexpr std::chrono::seconds fallback_time_limit{2};

bool is_problem_id(std::string_view id) {
    return !id.empty() && id.size() <= problems::limits::id_length && id[0] != '-' && id[0] != '_' &&
           id.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-_") == std::string_view::npos;
}

// A task that has the package's programs, and no tests yet.
Task store_package_files(App& app, const problems::Package& package, Time now) {
    std::vector<std::filesystem::path> paths;
    paths.reserve(package.files.size());
    for (const auto& [key, path] : package.files) {
        paths.push_back(path);
    }
    Task task{.definition = package.definition};
    const auto hashes = store::put_contents(app.db(), paths, now);
    for (auto hash = hashes.begin(); const auto& [key, path] : package.files) {
        task.files[key] = *hash++;
    }
    return task;
}

std::vector<Test> store_package_tests(App& app, const problems::Package& package, Time now) {
    std::vector<std::filesystem::path> paths;
    for (const auto& test : package.tests) {
        paths.insert(paths.end(), {test.input, test.answer.value()});
    }
    const auto hashes = store::put_contents(app.db(), paths, now);
    std::vector<Test> tests;
    tests.reserve(package.tests.size());
    for (auto hash = hashes.begin(); const auto& test : package.tests) {
        tests.push_back({.info = test.info, .input = *hash++, .answer = *hash++});
    }
    return tests;
}

// Returns a sentence on where it came from.
std::string set_missing_time_limit(App& app, Task& task) {
    const auto derived = derive_time_limit(app, task);
    task.definition.time_limit = derived ? derived->limit : fallback_time_limit;
    if (!derived) {
        return "The package gives no time limit, and has no accepted solution that passes here to derive one from. "
               "Set it with `problem edit --time-limit`.";
    }
    return fmt::format("The package gives no time limit, so it is derived from {}, which needs {} ms.",
                       derived->slowest, derived->time.count());
}

std::vector<std::string> contents_of(const problems::Definition& definition) {
    std::vector<std::string> contents;
    const auto add = [&](std::size_t count, std::string_view noun) {
        if (count > 0) {
            contents.push_back(fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s"));
        }
    };
    add(definition.statements.size(), "statement");
    add(definition.attachments.size(), "attachment");
    add(definition.groups.size(), "scored group");
    if (definition.checker) {
        contents.emplace_back(definition.checker->interactive ? "an interactor" : "a checker");
    }
    add(definition.validators.size(), "input validator");
    add(definition.solutions.size(), "solution");
    return contents;
}

// What became of the tests that were added to the problem by hand, given the package's and the saved ones.
void note_kept_tests(const Task& brought, const Task& saved, std::vector<std::string>& notes) {
    const auto& groups = saved.definition.groups;
    for (const Test& test : saved.tests) {
        if (!test.info.sample && !groups.empty() &&
            std::ranges::count(groups, test.info.group, &problems::Group::name) == 0 &&
            std::ranges::none_of(brought.tests, [&](const Test& own) { return own.info.name == test.info.name; })) {
            notes.push_back(
                fmt::format("The added test {} is in none of the package's groups: it is judged, but earns "
                            "no points.",
                            test.info.name));
        }
    }
}

Imported save_import(App& app, const Viewer& admin, const problems::Package& package, const Task& task, bool hidden,
                     const std::optional<std::string>& bundle) {
    store::Transaction transaction{app.db()};
    const bool replaced = store::find_problem(app.db(), package.id).has_value();
    store::save_problem(app.db(), package.id, task, bundle, admin.now);
    if (hidden) {
        store::set_hidden(app.db(), package.id, true);
    }
    if (!bundle) {
        store::record_action(app.db(), admin, "problem import " + package.id);
    }
    const Problem problem = store::find_problem(app.db(), package.id).value();
    Imported imported{.id = problem.id,
                      .title = problem.title,
                      .format = package.format,
                      .tests = problem.tests,
                      .time_limit = problem.time_limit,
                      .memory_limit = problem.memory_limit,
                      .replaced = replaced,
                      .hidden = problem.hidden,
                      .contents = contents_of(task.definition)};
    std::ranges::transform(package.left_out, std::back_inserter(imported.notes), &Message::english);
    note_kept_tests(task, store::load_task(app.db(), package.id), imported.notes);
    transaction.commit();
    store::delete_unused_contents(app.db(), admin.now);
    return imported;
}

}  // namespace

TemporaryDirectory package_workspace(const App& app) {
    return pipeline::Cache{app.environment.cache, app.environment.cache_limit}.workspace();
}

OrRefusal<Imported> install_package(App& app, const Viewer& admin, problems::Package package, const Reporter& report,
                                    bool hidden, const std::optional<std::string>& bundle) {
    const auto step = [&](std::string_view what) {
        if (!bundle) {
            report(fmt::format("  {}", what));
        }
    };
    report(fmt::format("Installing {}", package.id));
    const TemporaryDirectory made = package_workspace(app);
    convert_statements(app, package, made.path());
    if (!bundle) {
        drop_foreign_tools(app, package);
    }
    Task task = store_package_files(app, package, admin.now);

    if (task.definition.checker) {
        step("building the checker");
    }
    const auto fault = checker_fault(app, task);
    if (fault && store::find_problem(app.db(), package.id)) {
        return refuse(Refusal::Kind::invalid, "The problem {0} was left as it is, because {1}", package.id, *fault);
    }
    if (fault) {
        package.left_out.push_back(as_message("It is hidden and cannot be judged until this is fixed: " + *fault));
    }

    if (const auto done = generate_secret_tests(app, task, package, made.path()); !done) {
        return done.error();
    }
    if (std::ranges::any_of(package.tests, [](const auto& test) { return !test.answer; })) {
        step("making the answers");
    }
    if (const auto done = solve_unanswered_tests(app, task, package, made.path()); !done) {
        return done.error();
    }
    step(fmt::format("storing the tests ({})", package.tests.size()));
    task.tests = store_package_tests(app, package, admin.now);
    if (!task.definition.time_limit) {
        step("timing the accepted solutions");
        package.left_out.push_back(as_message(set_missing_time_limit(app, task)));
    }
    return save_import(app, admin, package, task, hidden || fault, bundle);
}

OrRefusal<ImportReport> import_problems(App& app, const Viewer& admin, const std::filesystem::path& source,
                                        const ImportOptions& options, const Reporter& report) {
    if (options.id && !is_problem_id(*options.id)) {
        return refuse(Refusal::Kind::invalid,
                      "A problem's id has at most {0} lower-case letters, digits, - and _, and starts with a letter or "
                      "a digit.",
                      problems::limits::id_length);
    }
    report(fmt::format("Reading {}", (source.has_filename() ? source : source.parent_path()).filename().string()));
    const TemporaryDirectory staging = package_workspace(app);
    problems::Reading reading;
    try {
        reading = problems::read_packages(source, staging.path());
    } catch (const Refused& error) {
        return refuse(Refusal::Kind::invalid, "Nothing was imported: {0}", error.what());
    }
    if (options.id && reading.packages.size() > 1) {
        return refuse(Refusal::Kind::invalid, "An id can be given to only one problem, but there are {0}.",
                      reading.packages.size());
    }

    ImportReport done;
    std::ranges::transform(reading.refusals, std::back_inserter(done.refusals), &Message::english);
    for (problems::Package& package : reading.packages) {
        problems::Definition& definition = package.definition;
        const ProblemId id = package.id = options.id.value_or(package.id);
        definition.time_limit = options.time_limit ? options.time_limit : definition.time_limit;
        definition.memory_limit = options.memory_limit.value_or(definition.memory_limit);
        if (auto imported = install_package(app, admin, std::move(package), report, options.hidden)) {
            done.imported.push_back(std::move(*imported));
        } else {
            done.refusals.push_back(id + ": " + imported.error().english());
        }
    }
    if (done.imported.empty()) {
        return refuse(Refusal::Kind::invalid, "Nothing was imported: {0}",
                      fmt::to_string(fmt::join(done.refusals, "\n")));
    }
    return done;
}

}  // namespace gavel::service
