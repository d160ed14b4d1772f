// Finds submissions that are alike. It is evidence for a teacher, and changes no grade.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "judge/model/submission.hpp"
#include "judge/model/user.hpp"
#include "judge/service/operations/jobs.hpp"
#include "judge/similarity/fingerprint.hpp"

namespace gavel::service {

inline constexpr std::size_t usual_pairs = 100;
// Every pair of more programs than this would be a list that nobody can use.
inline constexpr std::size_t most_programs_for_all_pairs = 2000;

// Exactly one is set. Homework is a contest here.
struct SimilarityScope {
    std::optional<ProblemId> problem;
    std::optional<ContestId> contest;
};

struct SimilarityOptions {
    std::optional<std::size_t> top = usual_pairs;  // Empty: every pair.
    std::string given;                             // Code that all were handed.
};

struct SimilarPair {
    SubmissionId a{};  // The earlier.
    SubmissionId b{};
    double score = 0;
};
BOOST_DESCRIBE_STRUCT(SimilarPair, (), (a, b, score))

struct SimilarityReport {
    std::vector<SimilarPair> pairs;  // Highest first.
    std::vector<std::vector<SubmissionId>> clusters;
    std::vector<ProblemId> too_simple;
    std::size_t programs = 0;
};
BOOST_DESCRIBE_STRUCT(SimilarityReport, (), (pairs, clusters, too_simple, programs))

// What only the judge knows about a pair: from all of both authors' attempts at the problem.
struct SharedHistory {
    std::size_t attempts_of_a = 0;
    std::size_t attempts_of_b = 0;
    std::size_t same_wrong_outputs = 0;  // Tests on which both went wrong in the same way.
};

// Without what is in the problem's starter code. The caller has checked that the source may be read.
[[nodiscard]] similarity::Fingerprint fingerprint_of(App& app, const Submission& submission);
// The code of all its files as one text, whose lines are those of its fingerprint.
[[nodiscard]] std::string listing_of(const std::vector<config::Language>& languages, const Source& source);
[[nodiscard]] similarity::Fingerprint fingerprint_in(const std::vector<config::Language>& languages,
                                                     const Source& source, std::span<const std::string> called = {});
// Throws Refused when every pair is wanted of too many programs.
void check_pair_count(std::size_t programs, const SimilarityOptions& options);

// Compares each student's best submission to each problem, the latest among equals.
[[nodiscard]] SimilarityReport compare_submissions(App& app, const Viewer& viewer, const SimilarityScope& scope,
                                                   const SimilarityOptions& options);

// The same as a job, and the latest such job. A scope that the viewer may not compare is refused.
void request_comparison(App& app, const Viewer& viewer, const SimilarityScope& scope, const SimilarityOptions& options);
[[nodiscard]] std::optional<store::JobRecord> latest_comparison(App& app, const Viewer& viewer,
                                                                const SimilarityScope& scope);

[[nodiscard]] SharedHistory shared_history(App& app, const Submission& a, const Submission& b);

}  // namespace gavel::service
