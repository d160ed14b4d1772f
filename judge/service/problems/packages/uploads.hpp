// Uploaded packages whose ids are taken. They wait until the admin has seen what they would change.
#pragma once

#include <map>
#include <string_view>
#include <vector>

#include "judge/service/problems/packages/importing.hpp"

namespace gavel::service {

struct WaitingPackage {
    Imported outcome;           // Of replacing the problem now.
    std::string present_title;  // Empty if the problem has been deleted meanwhile.
    ProblemId free_id;          // Which it would get beside the problem.
    bool another = false;       // It has no test in common with the problem, so perhaps only the id is the same.
};

// None once the admin has decided, or the upload is too old.
[[nodiscard]] std::vector<WaitingPackage> waiting_packages(App& app, const Viewer& admin, std::string_view upload);

BOOST_DEFINE_ENUM_CLASS(UploadChoice, replace, replace_all, keep_both, skip)  // `replace_all` discards the edits.

// Each problem is saved whole or not at all. One without a choice waits on. Refused when nothing waits.
[[nodiscard]] ImportReport decide_upload(App& app, const Teacher& admin, std::string_view upload,
                                         const std::map<ProblemId, UploadChoice>& choices);

}  // namespace gavel::service
