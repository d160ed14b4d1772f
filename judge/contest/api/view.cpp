#include "judge/contest/api/view.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>

#include "judge/contest/api/values.hpp"
#include "judge/contest/scoring.hpp"
#include "judge/model/source.hpp"

namespace gavel::contest::api {

View::View(std::shared_ptr<const Record> shown, Details more, Client asking, Time moment)
    : record{std::move(shown)}, details{std::move(more)}, client{std::move(asking)}, now{moment} {
    const Schedule& schedule = contest().schedule;
    const auto expect_change = [&](Time time) {
        if (time > now) {
            changes_at_ = std::min(time, changes_at_.value_or(time));
        }
    };
    std::ranges::for_each(std::vector{schedule.start, schedule.freeze_time(), contest().last_moment()}, expect_change);

    for (const Entrant& entrant : record->entrants) {
        if (entrant.ghost) {
            ghosts_.insert(entrant.id);
        }
    }
    // The clock of an earlier sitting may have run further than the common one ever does.
    const bool over = contest().is_over(now);
    for (const Attempt* attempt : in_order(*record)) {
        if (record->is_upsolving(*attempt)) {
            continue;
        }
        if (const Time time = schedule.start + attempt->at; time > now && !over) {
            expect_change(time);
            break;
        }
        submissions_.push_back(attempt);
    }
    add_judgements();
    final_ = over && !is_frozen() && judgements_.size() == submissions_.size();
}

void View::add_judgements() {
    const Schedule& schedule = contest().schedule;
    const Duration withheld_from = is_frozen() ? schedule.duration - schedule.freeze : Duration::max();
    std::unordered_map<std::size_t, Tally> tallies;
    for (const Attempt* attempt : submissions_) {
        // A ghost that has no verdict never gets one, and must not keep a resolver waiting.
        if ((attempt->at >= withheld_from && !is_own(*attempt)) || (!attempt->verdict && !author_of(*attempt).ghost)) {
            continue;
        }
        Judgement judgement{attempt, attempt->verdict.value_or(Verdict::judge_error)};
        if (contest().is_scored() || attempt->language == outputs_language) {
            // The API has no test groups, so a judgement tells what the best of each adds up to so far.
            Tally& tally = tallies[attempt->entrant * max_problems + attempt->problem];
            const bool was_solved = tally.cell().solved_at.has_value();
            tally.add(*attempt, contest());
            judgement.score = tally.cell().score;
            judgement.verdict = !was_solved && tally.cell().solved_at ? Verdict::accepted : judgement.verdict;
        }
        judgements_.push_back(judgement);
    }
}

bool View::is_own(const Attempt& attempt) const {
    return author_of(attempt).includes(client.user);
}

bool View::is_frozen() const {
    return !client.rights.all_work && contest().is_frozen(now);
}

bool View::has_ended_updates() const {
    return final_ && (client.is_resolver || !contest().is_frozen(now));
}

std::size_t View::visible_problems() const {
    return client.rights.labels ? contest().problems.size() : 0;
}

std::string View::problem_id(std::size_t position) const {
    const std::string& id = contest().problems.at(position).id;
    return id.empty() ? fmt::format("_{}", position + 1) : identifier(id);
}

// A user may have the name that is a ghost's id.
std::string View::team_id(const Entrant& entrant) const {
    return identifier(!entrant.ghost && ghosts_.contains(entrant.id) ? "_user-" + entrant.id : entrant.id);
}

Entrant View::entrant_of(const std::string& user) const {
    const auto found = std::ranges::find_if(record->entrants, [&](const Entrant& each) { return each.includes(user); });
    return found != record->entrants.end() ? *found : Entrant{.id = user, .name = user};
}

std::string View::submission_id(const Attempt& attempt, const Entrant& author) {
    return (author.ghost ? "g" : "") + std::to_string(attempt.id);
}

}  // namespace gavel::contest::api
