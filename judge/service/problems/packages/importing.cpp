#include "judge/service/problems/packages/importing.hpp"

#include <set>
#include <utility>

#include "judge/model/json.hpp"
#include "judge/pipeline/cache.hpp"
#include "judge/service/accounts/secrets.hpp"
#include "judge/service/problems/naming.hpp"
#include "judge/service/problems/ownership.hpp"
#include "judge/service/problems/packages/corrections.hpp"
#include "judge/service/problems/packages/installing.hpp"
#include "judge/service/problems/packages/shared_testlib.hpp"
#include "judge/service/problems/problem_editing.hpp"
#include "judge/service/problems/revisions/editing_steps.hpp"
#include "judge/store/contents.hpp"
#include "judge/store/problems.hpp"
#include "judge/store/uploads.hpp"
#include "problems/names.hpp"
#include "support/command_hint.hpp"

namespace gavel::service {
namespace {

class Importer {
public:
    Importer(App& app, const Teacher& admin, const ImportOptions& options, const Reporter& report, bool from_a_copy)
        : app_{app}, admin_{admin}, options_{options}, report_{report}, from_a_copy_{from_a_copy} {}

    void take(problems::Package package, problems::ReadingProgress progress) {
        if (!id_fits(progress)) {
            return;
        }
        is_alone_ = progress.total == 1;
        const ProblemId id = package.id = options_.id.value_or(package.id);
        const Message heading = progress.total == 1
                                    ? say("Installing {0}", id)
                                    : say("Installing {0} ({1} of {2})", id, progress.number, progress.total);
        try {
            install(std::move(package), heading);
        } catch (const Refused& error) {
            done_.refusals.push_back(say("{0}: {1}", id, error.refusal));
        }
    }

    void skip(const Refusal& why, problems::ReadingProgress progress) {
        if (id_fits(progress)) {
            done_.refusals.push_back(why);
        }
    }

    [[nodiscard]] ImportReport finish() {
        if (done_.imported.empty() && done_.upload.empty()) {
            throw bad_input("Nothing was imported: {0}", first_few(done_.refusals, "\n"));
        }
        return std::move(done_);
    }

private:
    bool id_fits(problems::ReadingProgress progress) {
        if (options_.id && progress.total > 1) {
            done_.refusals = {say("An id can be given to only one problem, but there are {0}.", progress.total)};
            return false;
        }
        return true;
    }

    // Gives a likely correction the id of its problem, so that the admin is asked whether it replaces that.
    void aim_correction(problems::Package& package) {
        if (!is_alone_ || options_.id || (!options_.ask_first && !from_a_copy_) ||
            store::find_problem(app_.db(), package.id)) {
            return;
        }
        const auto corrected = problem_corrected_by(app_, admin_, package, from_a_copy_);
        if (!corrected) {
            return;
        }
        if (!options_.ask_first) {
            throw bad_input(
                "It may be a correction of {0}. Give it the id{2} {0} to replace that, or {1} to keep both.",
                *corrected, package.id, command_hint("--id"));
        }
        // Such a title is only the file's name.
        if (from_a_copy_ && problems::id_from(package.definition.title) == package.id) {
            set_title(package.definition, store::find_problem(app_.db(), *corrected).value().title);
        }
        package.id = *corrected;
    }

    void install(problems::Package package, const Message& heading) {
        if (!ids_.insert(package.id).second) {
            throw bad_input("An earlier problem of this import has the same id. Rename one of the two.");
        }
        // A teacher's upload neither replaces nor tells of another's problem.
        if (!may_edit_problem(app_, admin_, package.id)) {
            package.id = free_problem_id(app_, package.id);
        }
        const ProblemId own_id = package.id;
        aim_correction(package);
        report_(heading);
        ReadyPackage ready = prepare_package(app_, std::move(package), options_,
                                             [&](const Message& step) { report_(say("{0}: {1}", heading, step)); });
        ready.own_id = own_id;
        store::Transaction transaction{app_.db()};
        if (options_.ask_first && store::find_problem(app_.db(), ready.id)) {
            done_.upload = done_.upload.empty() ? random_token() : done_.upload;
            store::save_upload(app_.db(), done_.upload, ready.id, encode(ready), admin_.now);
        } else {
            done_.imported.push_back(save_package(app_, admin_, ready));
        }
        transaction.commit();
    }

    App& app_;
    const Teacher& admin_;
    const ImportOptions& options_;
    const Reporter& report_;
    bool from_a_copy_;
    bool is_alone_ = false;  // The source holds one package.
    std::set<ProblemId> ids_;
    ImportReport done_;
};

}  // namespace

ImportReport import_problems(App& app, const Teacher& admin, const std::filesystem::path& source,
                             const ImportOptions& options, const Reporter& report) {
    if (options.id) {
        check_problem_id(*options.id);
    }
    const std::string name = (source.has_filename() ? source : source.parent_path()).filename();
    report(say("Reading {0}", name));
    const TemporaryDirectory staging = app.cache().workspace();
    Importer importer{app, admin, options, report, is_name_of_a_copy(name)};
    try {
        problems::read_each_package(
            source, staging.path(), {.encoding = options.encoding, .testlib = shared_testlib(app, staging.path())},
            {.take = std::bind_front(&Importer::take, &importer), .skip = std::bind_front(&Importer::skip, &importer)});
    } catch (const Refused& error) {
        throw bad_input("Nothing was imported: {0}", error.refusal);
    }
    store::delete_unused_contents(app.db(), admin.now);
    return importer.finish();
}

}  // namespace gavel::service
