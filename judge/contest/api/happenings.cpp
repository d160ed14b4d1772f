// What happens in a contest: submissions, judgements, runs and clarifications.
#include <boost/container_hash/hash.hpp>
#include <boost/json/array.hpp>
#include <fmt/core.h>

#include <ranges>

#include "judge/contest/api/collections.hpp"
#include "judge/contest/api/values.hpp"
#include "judge/model/dates.hpp"
#include "support/json_line.hpp"

namespace gavel::contest::api {
namespace {

template <typename... Parts>
std::size_t digest_of(const Parts&... parts) {
    std::size_t digest = 0;
    (boost::hash_combine(digest, parts), ...);
    return digest;
}

std::size_t moment_digest(const View& view, const Attempt& attempt) {
    return digest_of(view.contest().schedule.start.time_since_epoch().count(), attempt.at.count());
}

bool may_read_source(const View& view, const Entrant& author) {
    return !author.ghost &&
           ((view.client.rights.all_work && !view.client.is_resolver) || author.includes(view.client.user));
}

// A judgement is dated as its submission is, and a rejudge changes it in place.
boost::json::object judgement_object(const View& view, const Judgement& judgement) {
    const auto id = view.submission_id(*judgement.attempt);
    const auto time = dates::format_iso(view.contest().schedule.start + judgement.attempt->at);
    const auto at = reltime(judgement.attempt->at);
    boost::json::object object{{"id", id},
                               {"submission_id", id},
                               {"judgement_type_id", code_of(judgement.verdict)},
                               {"start_time", time},
                               {"start_contest_time", at},
                               {"end_time", time},
                               {"end_contest_time", at}};
    if (view.contest().is_scored()) {
        object["score"] = json_number(judgement.score);
    }
    return object;
}

struct ListedRun {
    const Attempt* attempt = nullptr;
    std::size_t ordinal = 0;  // From 1.
    const Run* run = nullptr;
};

std::string run_id(const View& view, const ListedRun& listed) {
    return fmt::format("{}-{}", view.submission_id(*listed.attempt), listed.ordinal);
}

// It is dated as its judgement is.
boost::json::object run_object(const View& view, const ListedRun& listed) {
    const auto& [attempt, ordinal, run] = listed;
    boost::json::object object{{"id", run_id(view, listed)},
                               {"judgement_id", view.submission_id(*attempt)},
                               {"ordinal", ordinal},
                               {"judgement_type_id", code_of(run->verdict)},
                               {"time", dates::format_iso(view.contest().schedule.start + attempt->at)},
                               {"contest_time", reltime(attempt->at)}};
    if (run->time) {
        object["run_time"] = json_number(std::chrono::duration<double>{*run->time}.count());
    }
    return object;
}

boost::json::object message_object(const View& view, const Clarification& about, const std::string& id,
                                   const std::string& text, Time time) {
    const auto problem = view.contest().position_of(about.problem);
    return {{"id", id},
            {"from_team_id", nullptr},
            {"to_team_id", nullptr},
            {"reply_to_id", nullptr},
            {"problem_id", problem ? boost::json::value(view.problem_id(*problem)) : boost::json::value{}},
            {"text", text},
            {"time", dates::format_iso(time)},
            {"contest_time", reltime(time - view.contest().schedule.start)}};
}

// A question and its answer are two messages. Whoever may not know who asked gets one, which holds both.
void add_messages(const View& view, const Clarification& clarification, std::vector<boost::json::object>& messages) {
    const auto id = std::to_string(static_cast<std::int64_t>(clarification.id));
    const bool knows_asker = !clarification.asker.empty();
    const auto asker = view.team_id(view.entrant_of(clarification.asker));
    if (knows_asker) {
        messages.push_back(message_object(view, clarification, id, clarification.question, clarification.asked_at));
        messages.back()["from_team_id"] = asker;
    }
    if (!clarification.answered_at) {
        return;
    }
    const bool repeats_question = clarification.is_public && !clarification.is_announcement();
    const auto text = (repeats_question ? clarification.question + "\n\n" : "") + clarification.answer;
    messages.push_back(message_object(view, clarification, id + "-answer", text, *clarification.answered_at));
    if (knows_asker) {
        messages.back()["reply_to_id"] = id;
        messages.back()["to_team_id"] = clarification.is_public ? boost::json::value{} : boost::json::value(asker);
    }
}

}  // namespace

boost::json::object submission_object(const View& view, const Attempt& attempt, const Entrant& author) {
    const auto id = View::submission_id(attempt, author);
    boost::json::array files;
    if (may_read_source(view, author)) {
        files.push_back({{"href", fmt::format("contests/{}/submissions/{}/files", view.contest().id, id)},
                         {"filename", "files.zip"},
                         {"mime", "application/zip"}});
    }
    return {{"id", id},
            {"language_id", language_id(attempt)},
            {"problem_id", view.problem_id(attempt.problem)},
            {"team_id", view.team_id(author)},
            {"time", dates::format_iso(view.contest().schedule.start + attempt.at)},
            {"contest_time", reltime(attempt.at)},
            {"entry_point", nullptr},
            {"files", std::move(files)}};
}

Collection submissions(const View& view) {
    const auto& attempts = view.submissions();
    return {
        .size = attempts.size(),
        .id = [&](std::size_t i) { return view.submission_id(*attempts[i]); },
        .object = [&](std::size_t i) { return submission_object(view, *attempts[i], view.author_of(*attempts[i])); },
        .digest =
            [&](std::size_t i) {
                const Attempt& attempt = *attempts[i];
                return digest_of(moment_digest(view, attempt), view.problem_id(attempt.problem),
                                 may_read_source(view, view.author_of(attempt)));
            }};
}

Collection judgements(const View& view) {
    const auto& all = view.judgements();
    return {.size = all.size(),
            .id = [&](std::size_t i) { return view.submission_id(*all[i].attempt); },
            .object = [&](std::size_t i) { return judgement_object(view, all[i]); },
            .digest =
                [&](std::size_t i) {
                    return digest_of(moment_digest(view, *all[i].attempt), all[i].verdict, all[i].score,
                                     view.contest().rules);
                }};
}

Collection runs(const View& view) {
    const auto all = std::make_shared<std::vector<ListedRun>>();
    for (const Judgement& judgement : view.judgements()) {
        const auto found = view.details.runs.find(judgement.attempt->id);
        if (found == view.details.runs.end() || view.author_of(*judgement.attempt).ghost) {
            continue;
        }
        for (std::size_t ordinal = 0; const Run& run : *found->second) {
            all->push_back({judgement.attempt, ++ordinal, &run});
        }
    }
    return {.size = all->size(),
            .id = [&view, all](std::size_t i) { return run_id(view, all->at(i)); },
            .object = [&view, all](std::size_t i) { return run_object(view, all->at(i)); },
            .digest =
                [&view, all](std::size_t i) {
                    const auto& [attempt, ordinal, run] = all->at(i);
                    return digest_of(moment_digest(view, *attempt), run->verdict, run->time ? run->time->count() : -1);
                }};
}

Collection clarifications(const View& view) {
    std::vector<boost::json::object> messages;
    for (const Clarification& clarification : std::views::reverse(view.details.clarifications)) {
        add_messages(view, clarification, messages);
    }
    return collection_of(std::move(messages));
}

}  // namespace gavel::contest::api
