// Submissions, and the record of each time that one was judged.
#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

#include "judge/model/ids.hpp"
#include "judge/model/result.hpp"
#include "judge/model/time.hpp"

namespace gavel {

enum class Status { queued, judging, done };

[[nodiscard]] constexpr std::string_view name_of(Status status) {
    return status == Status::queued ? "queued" : status == Status::judging ? "judging" : "done";
}

struct Submission {
    SubmissionId id{};
    UserId user{};
    std::string user_name;
    std::string user_display_name;
    ProblemId problem;
    std::optional<ContestId> contest;
    std::string language;  // As chosen; the result names the one that compiled it.
    Time submitted_at;

    Status status = Status::queued;  // Stays done during a rejudge.
    std::optional<Verdict> verdict;  // The one that counts, which may be an admin's.
    double score = 0;
    std::chrono::milliseconds time{};
    ByteSize memory;

    bool ignored = false;     // Left out of standings.
    bool overridden = false;  // The verdict is an admin's.
    std::string reason;       // The admin's, for either.
};

struct Judging {
    JudgingId id{};
    std::optional<RejudgeId> rejudge;
    Time finished_at;
    Result result;
    bool current = false;
    std::optional<RevisionNumber> revision;  // Of the problem, as it was judged.
};

struct SubmissionFilter {
    std::optional<std::string> user_name;
    std::optional<ProblemId> problem;
    std::optional<ContestId> contest;
    std::optional<std::string> language;
    std::optional<Verdict> verdict;
    std::optional<SubmissionId> before;  // Where the previous page ended.
    std::optional<std::string> team;     // The id of one in that contest.
};

enum class RejudgeState { preview, applied, discarded };

struct Rejudge {
    RejudgeId id{};
    std::string scope;  // Such as "problem ID".
    RejudgeState state = RejudgeState::preview;
    Time created_at;
    int total = 0;
    int finished = 0;
};

struct VerdictChange {
    SubmissionId submission{};
    std::string user_name;
    ProblemId problem;
    std::optional<Verdict> before;
    Verdict after = Verdict::judge_error;
    double score_before = 0;
    double score_after = 0;
};

}  // namespace gavel
