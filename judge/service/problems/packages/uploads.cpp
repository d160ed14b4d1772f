#include "judge/service/problems/packages/uploads.hpp"

#include <algorithm>
#include <set>

#include "judge/model/json.hpp"
#include "judge/service/problems/naming.hpp"
#include "judge/service/problems/packages/installing.hpp"
#include "judge/store/long_write.hpp"
#include "judge/store/problems.hpp"
#include "judge/store/uploads.hpp"

namespace gavel::service {
namespace {

bool shares_a_test(const Task& a, const Task& b) {
    std::set<std::pair<Hash, Hash>> tests;
    for (const Test& test : a.tests) {
        tests.emplace(test.input, test.answer);
    }
    return std::ranges::any_of(b.tests, [&](const Test& test) { return tests.contains({test.input, test.answer}); });
}

}  // namespace

std::vector<WaitingPackage> waiting_packages(App& app, const Viewer& admin, std::string_view upload) {
    const store::Transaction snapshot{app.db(), store::Transaction::Mode::read};
    std::vector<WaitingPackage> waiting;
    for (const ProblemId& id : store::problems_in_upload(app.db(), upload, admin.now)) {
        const auto package = decode<ReadyPackage>(store::uploaded_package(app.db(), upload, id).value());
        const Task present = store::find_state(app.db(), id).value_or(ProblemState{}).task;
        waiting.push_back({.outcome = preview_package(app, package),
                           .present_title = present.definition.title,
                           .free_id = free_problem_id(app, package.own_id.value_or(id)),
                           .another = !shares_a_test(present, package.task)});
    }
    return waiting;
}

ImportReport decide_upload(App& app, const Teacher& admin, std::string_view upload,
                           const std::map<ProblemId, UploadChoice>& choices) {
    const auto waiting = store::problems_in_upload(app.db(), upload, admin.now);
    if (waiting.empty()) {
        throw Refused{refuse(Refusal::Kind::conflict,
                             "This upload has been decided, or is more than {0} hours old. Upload the file again.",
                             store::upload_life.count())};
    }
    ImportReport report;
    store::LongWrite write{app.db()};
    for (const ProblemId& id : waiting) {
        write.step();
        const auto choice = choices.find(id);
        const auto stored = store::uploaded_package(app.db(), upload, id);
        if (choice == choices.end() || !stored) {
            continue;
        }
        store::delete_upload(app.db(), upload, id);
        if (choice->second != UploadChoice::skip) {
            auto package = decode<ReadyPackage>(*stored);
            package.options.discard_edits = choice->second == UploadChoice::replace_all;
            package.id =
                choice->second == UploadChoice::keep_both ? free_problem_id(app, package.own_id.value_or(id)) : id;
            report.imported.push_back(save_package(app, admin, package));
        }
    }
    write.finish();
    return report;
}

}  // namespace gavel::service
