#include "judge/service/problems/packages/bundled.hpp"

#include "judge/service/problems/deleting.hpp"
#include "judge/service/problems/packages/installing.hpp"
#include "judge/store/problems.hpp"
#include "problems/bundled_files.hpp"
#include "support/file_lock.hpp"
#include "support/parallel.hpp"

namespace gavel::service {
namespace {

constexpr std::string_view incomplete_bundle = "incomplete";

struct Bundle {
    ProblemId id;
    std::map<std::string_view, std::string_view> files;
    std::string version;
};

std::vector<Bundle> outdated_bundles(App& app) {
    std::vector<Bundle> bundles;
    for (const auto& [path, bytes] : problems::bundled_files()) {
        const std::string_view id = path.substr(0, path.find('/'));
        if (bundles.empty() || bundles.back().id != id) {
            bundles.push_back({.id = ProblemId{id}});
        }
        Bundle& bundle = bundles.back();
        bundle.files.emplace(path, bytes);
        bundle.version = hash_of(fmt::format("{} {} {}", bundle.version, path, hash_of(bytes).hex)).hex;
    }
    std::erase_if(bundles, [&](const Bundle& bundle) {
        return store::find_problem(app.db(), bundle.id)
                   ? store::bundle_of(app.db(), bundle.id).value_or(bundle.version) == bundle.version
                   : was_deleted(app, bundle.id);
    });
    return bundles;
}

void install_bundle(App& app, const Bundle& bundle, const Reporter& report) {
    const TemporaryDirectory unpacked;
    const TemporaryDirectory staging;
    for (const auto& [path, bytes] : bundle.files) {
        std::filesystem::create_directories((unpacked.path() / path).parent_path());
        write_file(unpacked.path() / path, bytes);
    }
    problems::Package package = problems::read_packages(unpacked.path() / bundle.id, staging.path()).packages.at(0);
    const auto install = [&](const std::string& version) {
        save_package(app, the_judge(), prepare_package(app, package, {}, [](const Message&) {}, version));
    };
    report(say("Installing {0}", bundle.id));
    try {
        install(bundle.version);
    } catch (const std::runtime_error& error) {
        report(say("Cannot make the secret tests of {0}: {1}", bundle.id, error.what()));
        if (!store::find_problem(app.db(), bundle.id)) {
            package.definition.secret_tests.clear();
            install(std::string{incomplete_bundle});
        }
    }
}

}  // namespace

void install_bundled_problems(App& app, const Reporter& report) {
    if (outdated_bundles(app).empty()) {
        return;
    }
    const auto lock = FileLock::wait_for(app.settings.data / "bundled.lock");
    const std::vector<Bundle> bundles = outdated_bundles(app);
    for_each_index(bundles.size(), app.settings.slots, [&](std::size_t i) { install_bundle(app, bundles[i], report); });
}

}  // namespace gavel::service
