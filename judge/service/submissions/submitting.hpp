// Sending a program in: as a submission, or as a trial run that leaves no record.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "judge/model/result.hpp"
#include "judge/model/source.hpp"
#include "judge/model/user.hpp"
#include "judge/service/app.hpp"
#include "support/refusal.hpp"

namespace gavel::service {

struct Draft {
    ProblemId problem;
    std::string source;
    std::string language;   // Empty: told by the file name, or else C++.
    std::string file_name;  // Of an upload.
    std::optional<ContestId> contest;
    std::string once;         // Sending the same draft again with this key gives the first submission, not a second.
    SourceFiles files;        // From unpack_sent(). Unless there are none, they stand for `source` and `file_name`.
    std::string entry_point;  // The main file or class among several. Empty: it is found.
};

// The draft's `source` with its language settled, if that is installed and the size is within the limit.
[[nodiscard]] Source source_of(const config::Settings& settings, const std::vector<config::Language>& languages,
                               const Draft& draft);

// Returns once the submission is on disk.
SubmissionId submit(App& app, const Viewer& author, const Draft& draft);

// Both wait for a slot and for the run. A user has one under way at a time.
[[nodiscard]] Result run_on_samples(App& app, const Viewer& author, const Draft& draft);
[[nodiscard]] RunResult run_on_input(App& app, const Viewer& author, const Draft& draft, std::string_view input);

}  // namespace gavel::service
