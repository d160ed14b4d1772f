// A contest as one client of the Contest API may know it at one moment. The freeze is applied here, and every reply
// and event is made from this.
#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "judge/contest/clarification.hpp"
#include "judge/contest/rights.hpp"

namespace gavel::contest::api {

struct Language {
    std::string id;
    std::string name;
    std::vector<std::string> extensions;  // Without the dot.
};

struct ProblemDetails {
    int tests = 0;
    std::optional<std::chrono::milliseconds> time_limit;
    double max_score = 100;
};

// One test of one judgement.
struct Run {
    Verdict verdict = Verdict::judge_error;
    std::optional<std::chrono::milliseconds> time;
};

// What a record does not hold.
struct Details {
    std::vector<Language> languages;            // Those on offer.
    std::vector<ProblemDetails> problems;       // In the order of Contest::problems.
    std::vector<Clarification> clarifications;  // Only those that the client may read.
    // By submission; only those that the client may read.
    std::unordered_map<std::int64_t, std::shared_ptr<const std::vector<Run>>> runs;
};

struct Client {
    WorkRights rights;
    std::string user;  // Whose team's verdicts are not frozen. Empty for a visitor.
    std::string name;  // That user's real one.
    bool is_admin = false;
    // A resolver's feed is a file: it ends, links to no source, and is never thawed.
    bool is_resolver = false;

    [[nodiscard]] bool takes_part() const { return rights.participation && !rights.all_work; }
};

struct Judgement {
    const Attempt* attempt = nullptr;
    Verdict verdict = Verdict::judge_error;
    double score = 0;
};

class View {
public:
    View(std::shared_ptr<const Record> shown, Details more, Client asking, Time moment);

    [[nodiscard]] const Contest& contest() const { return record->contest; }
    [[nodiscard]] const Entrant& author_of(const Attempt& attempt) const { return record->entrants[attempt.entrant]; }
    [[nodiscard]] bool is_own(const Attempt& attempt) const;

    // Whether verdicts from the freeze on are withheld from this client.
    [[nodiscard]] bool is_frozen() const;
    // Over and all judged, as far as this client may know.
    [[nodiscard]] bool is_final() const { return final_; }
    // Nothing more is to come, unless an admin changes the past.
    [[nodiscard]] bool has_ended_updates() const;
    // None without the right to their labels.
    [[nodiscard]] std::size_t visible_problems() const;
    // When the clock alone next changes the view.
    [[nodiscard]] std::optional<Time> changes_at() const { return changes_at_; }

    // In the order of submission. Upsolving is not among them.
    [[nodiscard]] const std::vector<const Attempt*>& submissions() const { return submissions_; }
    [[nodiscard]] const std::vector<Judgement>& judgements() const { return judgements_; }

    [[nodiscard]] std::string problem_id(std::size_t position) const;
    [[nodiscard]] std::string team_id(const Entrant& entrant) const;
    // The entrant that has this user, or else the one that she would be on her own.
    [[nodiscard]] Entrant entrant_of(const std::string& user) const;
    // Gavel's own number, but for a ghost.
    [[nodiscard]] std::string submission_id(const Attempt& attempt) const {
        return submission_id(attempt, author_of(attempt));
    }
    [[nodiscard]] static std::string submission_id(const Attempt& attempt, const Entrant& author);

    const std::shared_ptr<const Record> record;
    const Details details;
    const Client client;
    const Time now;

private:
    void add_judgements();

    std::unordered_set<std::string_view> ghosts_;
    std::vector<const Attempt*> submissions_;
    std::vector<Judgement> judgements_;
    std::optional<Time> changes_at_;
    bool final_ = false;
};

}  // namespace gavel::contest::api
