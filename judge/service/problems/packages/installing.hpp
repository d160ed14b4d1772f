// From one package to a revision of its problem.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "judge/model/revision.hpp"
#include "judge/service/problems/packages/importing.hpp"
#include "problems/package.hpp"

namespace gavel::service {

// A package whose files are stored and whose programs have run, so that saving it is quick.
struct ReadyPackage {
    ProblemId id;
    std::string format;
    ImportOptions options;
    Task task;
    std::vector<HeldTest> failed;  // By the reference solution. The admin's own tests may be among them.
    SolutionTimes solution_times;
    std::vector<Message> notes;
    std::optional<std::string> bundle;  // The version of a bundled package.
    std::string auto_flag;              // How `auto` takes numbers once edits are merged. Empty under another rule.
    std::optional<ProblemId> own_id;    // `id` differs from it if the package is taken for a correction.
};
BOOST_DESCRIBE_STRUCT(ReadyPackage, (),
                      (id, format, options, task, failed, solution_times, notes, bundle, auto_flag, own_id))

// Makes what the package lacks: secret tests, answers, a time limit, a statement for the web. No problem changes yet.
// Throws Refused.
[[nodiscard]] ReadyPackage prepare_package(App& app, problems::Package package, const ImportOptions& options,
                                           const Reporter& report,
                                           const std::optional<std::string>& bundle = std::nullopt);

// What saving it now would do.
[[nodiscard]] Imported preview_package(App& app, const ReadyPackage& package);
// Creates the problem or gives it a revision, in one transaction.
Imported save_package(App& app, const Teacher& admin, const ReadyPackage& package);

}  // namespace gavel::service
