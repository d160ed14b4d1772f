// How a contest went, for the talk after it.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "judge/contest/standings.hpp"

namespace gavel::contest {

struct ProgressPoint {
    Duration at{};
    double score = 0;  // As in Total: under ICPC rules, the number solved.

    friend bool operator==(const ProgressPoint&, const ProgressPoint&) = default;
};

// An entrant's score, with a point wherever it changed.
struct Progress {
    Entrant entrant;
    std::vector<ProgressPoint> points;
};

struct FailedTest {
    std::string name;
    int failures = 0;  // Submissions that ran it and failed.
};

struct ProblemReview {
    int submissions = 0;                   // During the contest, whatever became of them.
    std::map<Verdict, int> verdicts;       // Of those submissions.
    int tried_by = 0;                      // Entrants.
    int upsolved_by = 0;                   // Entrants.
    std::vector<Duration> solves;          // When each solver solved it, earliest first.
    std::vector<FailedTest> failed_tests;  // Commonest first. A record does not know tests: its reader adds these.
};

struct Review {
    std::vector<Progress> leaders;        // The top of the board, best first.
    std::vector<ProblemReview> problems;  // In the order of Contest::problems.
};

[[nodiscard]] Review review(const Record& record, std::size_t leaders);

}  // namespace gavel::contest
