#include <algorithm>
#include <cmath>
#include <tuple>
#include <unordered_map>

#include "judge/contest/api/feed.hpp"
#include "judge/contest/api/feed_objects.hpp"
#include "judge/contest/api/values.hpp"
#include "judge/contest/colour.hpp"
#include "judge/model/dates.hpp"
#include "support/refusal.hpp"

namespace gavel::contest {
namespace {

using Positions = std::unordered_map<std::string, std::size_t>;

std::string first_text(const FeedObject& object, std::initializer_list<std::string_view> keys) {
    for (const auto key : keys) {
        if (auto text = object.text(key); !text.empty()) {
            return text;
        }
    }
    return "";
}

std::chrono::minutes penalty_of(const FeedObject& contest) {
    constexpr std::string_view key = "penalty_time";
    const auto* value = contest.fields.if_contains(key);
    const bool is_reltime =
        value != nullptr && value->is_string() && value->get_string().find(':') != boost::json::string::npos;
    const auto penalty = is_reltime ? std::chrono::floor<std::chrono::minutes>(*contest.reltime(key))
                                    : std::chrono::minutes{std::lround(contest.number(key).value_or(20))};
    if (penalty.count() < 0 || penalty > std::chrono::days{1}) {
        contest.refuse(key);
    }
    return penalty;
}

// A contest whose clock was never set, or was cleared later, still dates its submissions.
dates::ZonedTime start_of(const FeedObjects& feed, const FeedObject& contest) {
    if (auto start = contest.time("start_time")) {
        return *start;
    }
    if (const auto* state = feed.find("state"); state != nullptr && state->time("started")) {
        return *state->time("started");
    }
    for (const auto* submission : feed.all("submissions")) {
        const auto time = submission->time("time");
        if (const auto at = submission->reltime("contest_time"); time && at && abs(*at) <= dates::max_duration) {
            return {time->time - *at, time->zone};
        }
    }
    contest.refuse("start_time");
}

Contest contest_of(const FeedObjects& feed) {
    const auto* contest = feed.find("contest");
    if (contest == nullptr) {
        throw bad_input("The feed has no contest event.");
    }
    const auto duration = contest->reltime("duration");
    if (!duration || *duration <= Duration::zero() || *duration > dates::max_duration) {
        contest->refuse("duration");
    }
    const auto freeze = contest->reltime("scoreboard_freeze_duration").value_or(Duration{});
    const auto start = start_of(feed, *contest);
    return {.id = contest->id(),
            .title = first_text(*contest, {"formal_name", "name", "id"}),
            .schedule = {start.time, *duration, std::clamp(freeze, Duration::zero(), *duration)},
            .zone = start.zone,
            .rules = contest->text("scoreboard_type") == "score" ? Rules::ioi : Rules::icpc,
            .penalty = penalty_of(*contest)};
}

Positions add_problems(const FeedObjects& feed, ImportedFeed& imported) {
    auto problems = feed.all("problems");
    if (problems.empty() || problems.size() > max_problems) {
        throw bad_input("The feed has {0} problems; a contest needs from 1 to {1}.", problems.size(), max_problems);
    }
    std::ranges::sort(problems, {}, [](const FeedObject* problem) {
        return std::tuple{problem->number("ordinal"), problem->text("label").size(), problem->text("label"),
                          problem->appearance};
    });
    Positions positions;
    for (const auto* problem : problems) {
        const auto label = problem->text("label");
        imported.record.contest.problems.push_back({.label = label.empty() ? default_label(positions.size()) : label,
                                                    .title = first_text(*problem, {"name", "id"}),
                                                    .colour = colour_from(problem->text("rgb"))});
        imported.problem_ids.push_back(problem->id());
        positions.emplace(problem->id(), positions.size());
    }
    return positions;
}

Positions add_teams(const FeedObjects& feed, ImportedFeed& imported) {
    const auto is_hidden = [](const FeedObject* object) {
        return object != nullptr && object->flag("hidden").value_or(false);
    };
    Positions positions;
    std::size_t hidden = 0;
    for (const auto* team : feed.all("teams")) {
        const auto groups = team->texts("group_ids");
        const bool unofficial = is_hidden(team) && std::ranges::find(groups, api::unofficial_group) != groups.end();
        const bool only_in_hidden_groups = !groups.empty() && std::ranges::all_of(groups, [&](auto& id) {
            return is_hidden(feed.find("groups", id));
        });
        if (!unofficial && (is_hidden(team) || only_in_hidden_groups)) {
            ++hidden;
            continue;
        }
        const auto* organization = feed.find("organizations", team->text("organization_id"));
        positions.emplace(team->id(), positions.size());
        const auto label = team->text("label");
        imported.record.entrants.push_back(
            {.id = api::identifier(label) == team->id() ? label : team->id(),
             .name = first_text(*team, {"display_name", "name", "id"}),
             .group = organization == nullptr ? "" : first_text(*organization, {"name", "formal_name"}),
             .status = unofficial ? EntrantStatus::unofficial : EntrantStatus::official,
             .ghost = true});
    }
    constexpr std::size_t max_cells = 2'000'000;
    if (positions.size() * imported.problem_ids.size() > max_cells) {
        throw bad_input("The feed's board would have more than {0} cells (teams times problems).", max_cells);
    }
    if (hidden > 0) {
        imported.warnings.push_back(say("Hidden teams left out: {0}.", hidden));
    }
    return positions;
}

// A type's flags decide how it scores; its id only picks among the verdicts that score alike.
Verdict verdict_of(const FeedObjects& feed, const FeedObject& judgement, std::string_view key) {
    const auto id = judgement.text(key);
    const auto named = verdict_from(id);
    const auto* type = feed.find("judgement-types", id);
    if (type == nullptr) {
        return named ? *named : (judgement.refuse(key), Verdict::judge_error);
    }
    if (type->flag("solved").value_or(named == Verdict::accepted)) {
        return Verdict::accepted;
    }
    const bool usually_free = named == Verdict::compile_error || named == Verdict::judge_error;
    if (!type->flag("penalty").value_or(!usually_free)) {
        return usually_free ? *named : Verdict::compile_error;
    }
    return !named || usually_free || named == Verdict::accepted ? Verdict::wrong_answer : *named;
}

std::string_view verdict_key(const FeedObject& judgement) {
    return judgement.text("judgement_type_id").empty() ? "simplified_judgement_type_id" : "judgement_type_id";
}

// By submission: the newest judgement that has a verdict and is not marked as superseded.
std::unordered_map<std::string, const FeedObject*> deciding_judgements(const FeedObjects& feed) {
    std::unordered_map<std::string, const FeedObject*> deciding;
    for (const auto* judgement : feed.all("judgements")) {
        if (!judgement->flag("current").value_or(true) || !judgement->flag("valid").value_or(true) ||
            judgement->text(verdict_key(*judgement)).empty()) {
            continue;
        }
        auto& held = deciding[judgement->text("submission_id")];
        const auto began = [](const FeedObject* object) { return object->reltime("start_contest_time"); };
        if (held == nullptr || !began(judgement) || began(held) <= began(judgement)) {
            held = judgement;
        }
    }
    return deciding;
}

Duration moment_of(const FeedObject& submission, Time start) {
    if (const auto at = submission.reltime("contest_time")) {
        return *at;
    }
    const auto time = submission.time("time");
    if (!time) {
        submission.refuse("contest_time");
    }
    return time->time - start;
}

void add_submissions(const FeedObjects& feed, const Positions& teams, const Positions& problems,
                     ImportedFeed& imported) {
    auto& record = imported.record;
    const auto judgements = deciding_judgements(feed);
    std::size_t orphans = 0;
    std::size_t unjudged = 0;
    for (const auto* submission : feed.all("submissions")) {
        const auto team = teams.find(submission->text("team_id"));
        const auto problem = problems.find(submission->text("problem_id"));
        if (team == teams.end() || problem == problems.end()) {
            orphans += problem == problems.end() || feed.find("teams", submission->text("team_id")) == nullptr ? 1 : 0;
            continue;
        }
        Attempt attempt{.id = std::ssize(record.attempts) + 1,
                        .entrant = team->second,
                        .problem = problem->second,
                        .at = moment_of(*submission, record.contest.schedule.start)};
        if (attempt.at < Duration::zero() || attempt.at >= record.contest.schedule.duration) {
            continue;
        }
        if (const auto found = judgements.find(submission->id()); found != judgements.end()) {
            const auto& judgement = *found->second;
            attempt.verdict = verdict_of(feed, judgement, verdict_key(judgement));
            attempt.score = judgement.number("score").value_or(attempt.verdict == Verdict::accepted ? 100 : 0);
            // Scored contests have no penalties, so their types need not tell a rejection from a compile error.
            if (record.contest.rules == Rules::ioi && attempt.verdict == Verdict::compile_error &&
                judgement.text(verdict_key(judgement)) != code_of(Verdict::compile_error)) {
                attempt.verdict = Verdict::wrong_answer;
            }
        } else {
            ++unjudged;
        }
        record.attempts.push_back(std::move(attempt));
    }
    if (orphans > 0) {
        imported.warnings.push_back(say("Submissions left out for an unknown team or problem: {0}.", orphans));
    }
    if (unjudged > 0) {
        imported.warnings.push_back(
            say("Submissions with no verdict, which stay pending: {0}. A public feed omits the frozen verdicts.",
                unjudged));
    }
}

}  // namespace

ImportedFeed read_feed(std::string_view text) {
    const FeedObjects feed{text};
    ImportedFeed imported{.record = {.contest = contest_of(feed)}};
    const auto problems = add_problems(feed, imported);
    const auto teams = add_teams(feed, imported);
    add_submissions(feed, teams, problems, imported);
    return imported;
}

}  // namespace gavel::contest
