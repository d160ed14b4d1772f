#include "judge/service/review/similarity.hpp"

#include <ranges>

#include "judge/model/json.hpp"
#include "judge/model/language_profile.hpp"
#include "judge/model/main_file.hpp"
#include "judge/model/permissions.hpp"
#include "judge/service/access.hpp"
#include "judge/service/contests/admission.hpp"
#include "judge/service/contests/calendar.hpp"
#include "judge/service/problems/catalogue.hpp"
#include "judge/service/problems/exercise.hpp"
#include "judge/similarity/ranking.hpp"
#include "judge/store/contests/team_entries.hpp"
#include "judge/store/submissions.hpp"
#include "support/text.hpp"

namespace gavel::service {
namespace {

constexpr const char* comparison_job = "similarity";
constexpr int every_submission = std::numeric_limits<int>::max();
constexpr int most_attempts_read = 50;
constexpr std::size_t most_other_problems = 3;

std::string checked_subject(App& app, const Viewer& viewer, const SimilarityScope& scope) {
    const auto calendar = calendar_of(app);
    const contest::Contest* contest = scope.contest ? calendar->find(*scope.contest) : nullptr;
    if (scope.contest && (contest == nullptr || !rights_to(app, viewer, *contest).existence)) {
        throw Refused{no_such_contest(*scope.contest)};
    }
    if (!(contest != nullptr ? may(viewer, Action::see_all_work, *contest) : may(viewer, Action::see_all_work))) {
        throw not_allowed();
    }
    return contest != nullptr ? "contest/" + contest->id : find_problem(app, viewer, scope.problem.value()).id;
}

// What stands in the author's accepted solutions to two other problems. One alone may just be a similar problem.
similarity::Fingerprint own_library(App& app, const Submission& submission) {
    std::set<ProblemId> problems{submission.problem};
    similarity::Fingerprint seen;
    similarity::Fingerprint library;
    for (const Submission& other : store::find_submissions(
             app.db(), {.user_name = submission.user_name, .verdict = Verdict::accepted}, most_attempts_read)) {
        if (other.language != outputs_language && problems.size() <= most_other_problems &&
            problems.insert(other.problem).second) {
            const auto marks = fingerprint_of(app, other);
            std::ranges::set_intersection(marks, seen, std::back_inserter(library), {}, &similarity::Mark::hash,
                                          &similarity::Mark::hash);
            seen.insert(seen.end(), marks.begin(), marks.end());
            std::ranges::sort(seen, {}, &similarity::Mark::hash);
        }
    }
    std::ranges::sort(library, {}, &similarity::Mark::hash);
    return library;
}

// By problem, in the order in which they were sent.
std::map<ProblemId, std::vector<Submission>> best_submissions(App& app, const SimilarityScope& scope) {
    std::map<std::pair<ProblemId, UserId>, Submission> best;
    for (Submission& submission :
         store::find_submissions(app.db(), {.problem = scope.problem, .contest = scope.contest}, every_submission)) {
        if (submission.language == outputs_language) {
            continue;  // Right outputs are all alike.
        }
        const auto [entry, fresh] = best.try_emplace({submission.problem, submission.user}, submission);
        if (!fresh && submission.score > entry->second.score) {
            entry->second = std::move(submission);
        }
    }
    std::map<ProblemId, std::vector<Submission>> by_problem;
    for (auto& [key, submission] : best) {
        by_problem[key.first].push_back(std::move(submission));
    }
    for (auto& [problem, submissions] : by_problem) {
        std::ranges::sort(submissions, {}, &Submission::id);
    }
    return by_problem;
}

// Leaves out the pairs of those who worked on the problem as a team.
similarity::Ranking rank_rivals(App& app, const SimilarityScope& scope, const std::vector<Submission>& submissions,
                                std::span<const similarity::Fingerprint> programs, std::optional<std::size_t> top) {
    const auto mates = store::mates_on(app.db(), submissions.front().problem, scope.contest);
    auto ranking = similarity::rank(programs, top ? std::optional{*top + mates.size()} : top);
    std::erase_if(ranking.pairs, [&](const similarity::Pair& pair) {
        const UserId a = submissions[pair.a].user;
        const UserId b = submissions[pair.b].user;
        return mates.contains({a, b}) || mates.contains({b, a});
    });
    ranking.pairs.resize(std::min(ranking.pairs.size(), top.value_or(ranking.pairs.size())));
    return ranking;
}

void compare_on_problem(App& app, const SimilarityScope& scope, const std::vector<Submission>& submissions,
                        const SimilarityOptions& options, SimilarityReport& report) {
    check_pair_count(submissions.size(), options);
    std::vector<similarity::Fingerprint> programs;
    std::vector<similarity::Fingerprint> libraries;
    libraries.reserve(submissions.size());
    for (const Submission& submission : submissions) {
        auto& program = programs.emplace_back(fingerprint_of(app, submission));
        similarity::discount(program, fingerprint_in(app.languages, {submission.language, options.given}));
        libraries.push_back(own_library(app, submission));
    }
    similarity::discount_libraries(programs, libraries);
    const similarity::Ranking ranking = rank_rivals(app, scope, submissions, programs, options.top);
    for (const auto& [a, b, score] : ranking.pairs) {
        report.pairs.push_back({submissions[a].id, submissions[b].id, score});
    }
    for (const auto& cluster : similarity::clusters_of(ranking.pairs)) {
        std::ranges::transform(cluster, std::back_inserter(report.clusters.emplace_back()),
                               [&](std::size_t index) { return submissions[index].id; });
    }
    if (ranking.too_simple) {
        report.too_simple.push_back(submissions.front().problem);
    }
    report.programs += submissions.size();
}

std::set<std::string> wrong_outputs(App& app, const std::vector<Submission>& attempts) {
    std::set<std::string> outputs;
    for (const Submission& attempt : attempts) {
        const Result result = attempt.verdict == Verdict::wrong_answer
                                  ? store::result_of(app.db(), attempt.id).value_or(Result{})
                                  : Result{};
        for (const TestResult& test : result.tests) {
            if (test.verdict == Verdict::wrong_answer && !test.detail.empty()) {
                outputs.insert(test.name + '\n' + test.detail.english());
            }
        }
    }
    return outputs;
}

}  // namespace

std::string listing_of(const std::vector<config::Language>& languages, const Source& source) {
    if (source.name.empty()) {
        return source.bytes;
    }
    std::string listing;
    for (const auto& [name, bytes] : source.files()) {
        if (is_header_name(name) || config::language_of_file(languages, name) != nullptr) {
            // Python takes this line for a comment, and the languages like C for a directive, so it is not compared.
            listing += fmt::format("# {}\n{}\n", name, without_byte_order_mark(bytes));
        }
    }
    return listing;
}

similarity::Fingerprint fingerprint_in(const std::vector<config::Language>& languages, const Source& source,
                                       std::span<const std::string> called) {
    const config::Language* language = config::find_language(languages, source.language);
    return similarity::fingerprint_of(listing_of(languages, source),
                                      profile_of(language != nullptr ? language->icpc_code : "").syntax, called);
}

similarity::Fingerprint fingerprint_of(App& app, const Submission& submission) {
    const auto task = task_of(app, submission.problem);
    std::vector<std::string> called;
    if (task->definition.calls) {
        std::ranges::transform(task->definition.calls->signatures, std::back_inserter(called),
                               &problems::calls::Signature::name);
    }
    auto marks = fingerprint_in(app.languages, store::load_source(app.db(), submission.id), called);
    // Its functions may be called only once a student has finished it, and must not be dropped as dead code.
    const Source starter{submission.language, starter_code(app, *task, submission.language)};
    std::vector<std::string> named;
    for (const Token& token : tokens_of(starter.bytes, Syntax::plain)) {
        named.emplace_back(token.text);
    }
    similarity::discount(marks, fingerprint_in(app.languages, starter, named));
    return marks;
}

void check_pair_count(std::size_t programs, const SimilarityOptions& options) {
    if (!options.top && programs > most_programs_for_all_pairs) {
        throw bad_input("Every pair can be listed for at most {0} programs. Ask for the best ones.",
                        most_programs_for_all_pairs);
    }
}

SimilarityReport compare_submissions(App& app, const Viewer& viewer, const SimilarityScope& scope,
                                     const SimilarityOptions& options) {
    checked_subject(app, viewer, scope);
    SimilarityReport report;
    for (const auto& [problem, submissions] : best_submissions(app, scope)) {
        compare_on_problem(app, scope, submissions, options, report);
    }
    std::ranges::sort(report.pairs, {},
                      [](const SimilarPair& pair) { return std::tuple{-pair.score, pair.a, pair.b}; });
    report.pairs.resize(std::min(report.pairs.size(), options.top.value_or(report.pairs.size())));
    return report;
}

void request_comparison(App& app, const Viewer& viewer, const SimilarityScope& scope,
                        const SimilarityOptions& options) {
    const store::JobRecord job{.kind = comparison_job, .subject = checked_subject(app, viewer, scope)};
    start_job(app, job, [&app, viewer, scope, options](const auto& /*report*/, const auto& /*stop*/) {
        return encode(compare_submissions(app, viewer, scope, options));
    });
}

std::optional<store::JobRecord> latest_comparison(App& app, const Viewer& viewer, const SimilarityScope& scope) {
    return store::latest_job(app.db(), comparison_job, checked_subject(app, viewer, scope));
}

SharedHistory shared_history(App& app, const Submission& a, const Submission& b) {
    const auto attempts_of = [&](const Submission& one) {
        return store::find_submissions(app.db(), {.user_name = one.user_name, .problem = one.problem},
                                       most_attempts_read);
    };
    const auto of_a = attempts_of(a);
    const auto of_b = attempts_of(b);
    const auto wrong = wrong_outputs(app, of_a);
    const auto same =
        std::ranges::count_if(wrong_outputs(app, of_b), [&](auto& output) { return wrong.contains(output); });
    return {of_a.size(), of_b.size(), static_cast<std::size_t>(same)};
}

}  // namespace gavel::service
