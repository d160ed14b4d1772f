// The contest itself, and what is set up before it.
#include <boost/json/array.hpp>

#include <array>
#include <set>

#include "judge/contest/api/collections.hpp"
#include "judge/contest/api/values.hpp"
#include "judge/model/dates.hpp"
#include "support/json_line.hpp"

namespace gavel::contest::api {
namespace {

boost::json::object language_object(const Language& language) {
    return {{"id", identifier(language.id)},
            {"name", language.name},
            {"entry_point_required", false},
            {"extensions", boost::json::array(language.extensions.begin(), language.extensions.end())}};
}

}  // namespace

// `shortname` is DOMjudge's addition, which its submit client requires.
boost::json::object contest_object(const Contest& contest) {
    const Schedule& schedule = contest.schedule;
    boost::json::object object{{"id", contest.id},
                               {"name", contest.title},
                               {"formal_name", contest.title},
                               {"shortname", contest.id},
                               {"start_time", dates::format_iso(schedule.start)},
                               {"duration", reltime(schedule.duration)},
                               {"scoreboard_type", contest.rules == Rules::icpc ? "pass-fail" : "score"}};
    if (schedule.freeze > Duration::zero()) {
        object["scoreboard_freeze_duration"] = reltime(schedule.freeze);
    }
    if (contest.rules == Rules::icpc) {
        object["penalty_time"] = contest.penalty.count();
    }
    return object;
}

std::string language_id(const Attempt& attempt) {
    return attempt.language.empty() ? "unknown" : identifier(attempt.language);
}

Collection judgement_types(const View& /*view*/) {
    constexpr std::array<std::string_view, verdict_codes.size()> names{
        "Accepted",       "Wrong Answer",  "Time Limit Exceeded", "Memory Limit Exceeded", "Output Limit Exceeded",
        "Run-Time Error", "Compile Error", "Judging Error"};
    std::vector<boost::json::object> types;
    for (std::size_t i = 0; i < names.size(); ++i) {
        const auto verdict = static_cast<Verdict>(i);
        const bool solved = verdict == Verdict::accepted;
        const bool penalty = !solved && verdict != Verdict::compile_error && verdict != Verdict::judge_error;
        types.push_back({{"id", code_of(verdict)}, {"name", names.at(i)}, {"penalty", penalty}, {"solved", solved}});
    }
    return collection_of(std::move(types));
}

// One that is not on offer is listed while a submission refers to it. DOMjudge's client wants an extension for each.
Collection languages(const View& view) {
    std::vector<boost::json::object> listed;
    std::set<std::string, std::less<>> seen;
    for (const Language& language : view.details.languages) {
        seen.insert(language.id);
        listed.push_back(language_object(language));
    }
    for (const Attempt* attempt : view.submissions()) {
        if (seen.insert(attempt->language).second) {
            const std::string id = language_id(*attempt);
            listed.push_back(language_object({id, id, {id}}));
        }
    }
    return collection_of(std::move(listed));
}

Collection problems(const View& view) {
    std::vector<boost::json::object> listed;
    for (std::size_t i = 0; i < view.visible_problems(); ++i) {
        const Problem& problem = view.contest().problems[i];
        const auto details = i < view.details.problems.size() ? view.details.problems[i] : ProblemDetails{};
        boost::json::object object{{"id", view.problem_id(i)},
                                   {"label", problem.label},
                                   {"name", problem.title},
                                   {"ordinal", i},
                                   {"test_data_count", details.tests}};
        if (!problem.colour.empty()) {
            object["rgb"] = problem.colour;
        }
        if (details.time_limit) {
            object["time_limit"] = json_number(std::chrono::duration<double>{*details.time_limit}.count());
        }
        if (view.contest().is_scored()) {
            object["max_score"] = json_number(details.max_score);
        }
        listed.push_back(std::move(object));
    }
    return collection_of(std::move(listed));
}

}  // namespace gavel::contest::api
