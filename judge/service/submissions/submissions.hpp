// Reading submissions, each cut down to what the viewer may see.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "judge/model/source.hpp"
#include "judge/model/submission.hpp"
#include "judge/model/user.hpp"
#include "judge/service/access.hpp"
#include "judge/service/app.hpp"
#include "support/refusal.hpp"

namespace gavel::service {

struct SubmissionView {
    Submission submission;  // Without the right to its verdict, it is done with none.
    Rights rights;
    // While it is being judged, this holds only the tests so far. Without the right to hidden tests, each of those
    // is named by its number and keeps just its verdict and fault.
    Result result;
    int total_tests = 0;
};

// Whether its time and memory are those of the samples alone.
[[nodiscard]] bool shows_usage_of_samples(const Submission& submission, const Rights& rights);

[[nodiscard]] SubmissionView view_submission(App& app, const Viewer& viewer, SubmissionId id);
// Also for one that the viewer may not see. `id` is the number, or what was typed for it.
template <typename Id>
[[nodiscard]] Refusal no_such_submission(const Id& id) {
    return refuse(Refusal::Kind::not_found, "There is no submission {0}.", id);
}
// Byte for byte as it was sent.
[[nodiscard]] Source submitted_files(App& app, const Viewer& viewer, SubmissionId id);

struct SubmissionPage {
    std::vector<Submission> submissions;  // Newest first.
    std::optional<SubmissionId> next;     // The filter's `before` for the following page.
};

[[nodiscard]] SubmissionPage list_submissions(App& app, const Viewer& viewer, SubmissionFilter filter, int page_size);

}  // namespace gavel::service
