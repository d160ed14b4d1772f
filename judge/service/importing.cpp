#include "judge/service/importing.hpp"

#include <algorithm>

#include "judge/service/secrets.hpp"
#include "judge/store/admin_actions.hpp"
#include "judge/store/contents.hpp"
#include "judge/store/options.hpp"
#include "judge/store/problems.hpp"

namespace gavel::service {
namespace {

std::string installation_secret(App& app) {
    store::Transaction transaction{app.db()};
    const std::string secret = store::option(app.db(), "secret_seed").value_or(random_token());
    store::set_option(app.db(), "secret_seed", secret);
    transaction.commit();
    return secret;
}

// A task that has the package's programs, and no tests yet.
Task store_package_files(App& app, const problems::Package& package, Time now) {
    std::vector<std::filesystem::path> paths;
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

OrRefusal<> generate_secret_tests(App& app, const Task& task, problems::Package& package,
                                  const std::filesystem::path& folder) {
    for (const auto& secret : task.definition.secret_tests) {
        const Hash digest = hash_of(fmt::format("{} {} {}", installation_secret(app), package.id, secret.name));
        const std::uint64_t seed = std::stoull(digest.hex.substr(0, 16), nullptr, 16);
        const auto& groups = task.definition.groups;
        const problems::PackageTest test{.info = {.name = secret.name,
                                                  .group = groups.empty() ? "" : groups.back().name,
                                                  .checker_args = task.definition.checker_args},
                                         .input = folder / fmt::format("{}.in", package.tests.size())};
        pipeline::Pipeline::Complaint complaint;
        write_chunks(test.input, [&](const ChunkSink& sink) {
            complaint = app.slots.borrow()->generate(task, seed, secret.mode, sink);
        });
        if (complaint) {
            return refuse(Refusal::Kind::invalid, "The generator failed on {0}: {1}", secret.name, *complaint);
        }
        package.tests.push_back(test);
    }
    return {};
}

OrRefusal<> solve_unanswered_tests(App& app, const Task& task, problems::Package& package,
                                   const std::filesystem::path& folder) {
    for (int count = 0; auto& test : package.tests) {
        if (test.answer) {
            continue;
        }
        test.answer = folder / fmt::format("{}.ans", count++);
        pipeline::Pipeline::Complaint complaint;
        write_chunks(*test.answer,
                     [&](const ChunkSink& sink) { complaint = app.slots.borrow()->solve(task, test.input, sink); });
        if (complaint) {
            return refuse(Refusal::Kind::invalid, "The reference solver failed on {0}: {1}", test.info.name,
                          *complaint);
        }
    }
    return {};
}

std::vector<Test> store_package_tests(App& app, const problems::Package& package, Time now) {
    std::vector<std::filesystem::path> paths;
    for (const auto& test : package.tests) {
        paths.insert(paths.end(), {test.input, test.answer.value()});
    }
    const auto hashes = store::put_contents(app.db(), paths, now);
    std::vector<Test> tests;
    for (auto hash = hashes.begin(); const auto& test : package.tests) {
        tests.push_back({.info = test.info, .input = *hash++, .answer = *hash++});
    }
    return tests;
}

}  // namespace

OrRefusal<Imported> install_package(App& app, const Viewer& admin, problems::Package package, const Reporter& report,
                                    const std::optional<std::string>& bundle) {
    if (!package.definition.time_limit) {
        return refuse(Refusal::Kind::invalid, "The package {0} gives no time limit.", package.id);
    }
    report(fmt::format("Installing {}", package.id));
    Task task = store_package_files(app, package, admin.now);
    const TemporaryDirectory made;
    if (const auto done = generate_secret_tests(app, task, package, made.path()); !done) {
        return done.error();
    }
    if (const auto done = solve_unanswered_tests(app, task, package, made.path()); !done) {
        return done.error();
    }
    task.tests = store_package_tests(app, package, admin.now);

    store::Transaction transaction{app.db()};
    const bool replaced = store::find_problem(app.db(), package.id).has_value();
    store::save_problem(app.db(), package.id, task, bundle, admin.now);
    if (!bundle) {
        store::record_action(app.db(), admin, "problem import " + package.id);
    }
    transaction.commit();
    store::delete_unused_contents(app.db(), admin.now);
    return Imported{.id = package.id,
                    .format = package.format,
                    .tests = static_cast<int>(task.tests.size()),
                    .replaced = replaced,
                    .left_out = package.left_out};
}

}  // namespace gavel::service
