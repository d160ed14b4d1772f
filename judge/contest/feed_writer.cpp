#include <boost/json/array.hpp>
#include <boost/json/object.hpp>
#include <boost/json/serialize.hpp>
#include <boost/json/value.hpp>
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>
#include <utility>

#include "judge/contest/clock.hpp"
#include "judge/contest/feed.hpp"
#include "judge/contest/standings.hpp"

namespace gavel::contest {
namespace {

namespace json = boost::json;

constexpr std::string_view unknown_language = "unknown";

class FeedWriter {
public:
    FeedWriter(const Record& record, const FeedDetails& details)
        : record_{record}, contest_{record.contest}, details_{details} {}

    std::string write(Time now) && {
        add_contest();
        add_judgement_types();
        add_languages();
        add_problems();
        add_teams();
        add_state(std::min(now, contest_.schedule.start), false);
        add_submissions(now);
        const bool final = is_final(record_, now);
        if (final) {
            add_awards();
        }
        add_state(now, final);
        return std::move(text_);
    }

private:
    void add(std::string_view type, json::object data) {
        const json::value id = type == "contest" || type == "state" ? json::value{} : data.at("id");
        text_ += json::serialize(
            json::object{{"type", type}, {"id", id}, {"data", std::move(data)}, {"token", std::to_string(++events_)}});
        text_ += '\n';
    }

    void add_contest() {
        const auto& schedule = contest_.schedule;
        json::object data{{"id", contest_.id},
                          {"name", contest_.title},
                          {"formal_name", contest_.title},
                          {"start_time", format_iso(schedule.start)},
                          {"duration", format_reltime(schedule.duration)},
                          {"scoreboard_type", contest_.rules == Rules::icpc ? "pass-fail" : "score"}};
        if (schedule.freeze > Duration::zero()) {
            data["scoreboard_freeze_duration"] = format_reltime(schedule.freeze);
        }
        if (contest_.rules == Rules::icpc) {
            data["penalty_time"] = contest_.penalty.count();
        }
        add("contest", std::move(data));
    }

    void add_judgement_types() {
        constexpr std::array<std::string_view, verdict_codes.size()> names{
            "Accepted",       "Wrong Answer",  "Time Limit Exceeded", "Memory Limit Exceeded", "Output Limit Exceeded",
            "Run-Time Error", "Compile Error", "Judging Error"};
        for (std::size_t i = 0; i < names.size(); ++i) {
            const auto verdict = static_cast<Verdict>(i);
            const bool solved = verdict == Verdict::accepted;
            const bool penalty = !solved && verdict != Verdict::compile_error && verdict != Verdict::judge_error;
            add("judgement-types",
                {{"id", code_of(verdict)}, {"name", names.at(i)}, {"penalty", penalty}, {"solved", solved}});
        }
    }

    void add_languages() {
        auto languages = details_.languages;
        languages.push_back({std::string{unknown_language}, "Unknown", {}});
        for (const auto& [id, name, extensions] : languages) {
            languages_.insert(id);
            add("languages", {{"id", id},
                              {"name", name},
                              {"entry_point_required", false},
                              {"extensions", json::array(extensions.begin(), extensions.end())}});
        }
    }

    [[nodiscard]] std::string problem_id(std::size_t position) const {
        const auto& id = contest_.problems.at(position).id;
        return id.empty() ? fmt::format("_{}", position + 1) : id;
    }

    void add_problems() {
        for (std::size_t i = 0; i < contest_.problems.size(); ++i) {
            add("problems", {{"id", problem_id(i)},
                             {"label", contest_.problems[i].label},
                             {"name", contest_.problems[i].title},
                             {"ordinal", i},
                             {"test_data_count", i < details_.test_counts.size() ? details_.test_counts[i] : 0}});
        }
    }

    // A user may have the name that is a ghost's id.
    [[nodiscard]] std::string team_id(const Entrant& entrant) const {
        return !entrant.ghost && ghosts_.contains(entrant.id) ? "_user-" + entrant.id : entrant.id;
    }

    void add_teams() {
        add("groups", {{"id", "official"}, {"name", "Official"}});
        add("groups", {{"id", unofficial_group}, {"name", "Unofficial"}});
        std::map<std::string, std::string> organizations;
        for (const auto& entrant : record_.entrants) {
            if (entrant.ghost) {
                ghosts_.insert(entrant.id);
            }
            if (!entrant.group.empty() && !organizations.contains(entrant.group)) {
                const auto id = std::to_string(organizations.size() + 1);
                organizations[entrant.group] = id;
                add("organizations", {{"id", id}, {"name", entrant.group}, {"formal_name", entrant.group}});
            }
        }
        for (const auto& entrant : record_.entrants) {
            if (entrant.status == EntrantStatus::disqualified) {
                continue;
            }
            const bool official = entrant.status == EntrantStatus::official;
            json::object team{{"id", team_id(entrant)}, {"label", team_id(entrant)}, {"name", entrant.name}};
            team["hidden"] = !official;
            team["group_ids"].emplace_array().emplace_back(official ? "official" : unofficial_group);
            if (!entrant.group.empty()) {
                team["organization_id"] = organizations.at(entrant.group);
            }
            add("teams", std::move(team));
        }
    }

    // It never says "thawed": a resolver is there to thaw the board.
    void add_state(Time now, bool final) {
        const auto& schedule = contest_.schedule;
        const auto once = [&](Time time, bool applies) {
            return applies && time <= now ? json::value(format_iso(time)) : json::value{};
        };
        add("state", {{"started", once(schedule.start, true)},
                      {"frozen", once(schedule.freeze_time(), schedule.freeze > Duration::zero())},
                      {"ended", once(schedule.end(), true)},
                      {"thawed", nullptr},
                      {"finalized", once(now, final)},
                      {"end_of_updates", once(now, final)}});
    }

    void add_submissions(Time now) {
        std::map<std::pair<std::size_t, std::size_t>, Tally> tallies;
        std::size_t count = 0;
        for (const auto* attempt : in_order(record_)) {
            const Time time = contest_.schedule.start + attempt->at;
            if (time > now || time >= contest_.schedule.end()) {
                break;
            }
            const auto& entrant = record_.entrants[attempt->entrant];
            const auto id = std::to_string(++count);
            const auto iso = format_iso(time);
            const auto at = format_reltime(attempt->at);
            add("submissions", {{"id", id},
                                {"language_id", language_of(*attempt)},
                                {"problem_id", problem_id(attempt->problem)},
                                {"team_id", team_id(entrant)},
                                {"time", iso},
                                {"contest_time", at},
                                {"entry_point", nullptr},
                                {"files", json::array{}}});
            if (!attempt->verdict && !entrant.ghost) {
                continue;
            }
            json::object judgement{{"id", id},
                                   {"submission_id", id},
                                   {"judgement_type_id", code_of(attempt->verdict.value_or(Verdict::judge_error))},
                                   {"start_time", iso},
                                   {"start_contest_time", at},
                                   {"end_time", iso},
                                   {"end_contest_time", at}};
            if (contest_.rules == Rules::ioi) {
                // A feed has no test groups, so a judgement tells what the best of each adds up to so far.
                auto& tally = tallies[{attempt->entrant, attempt->problem}];
                tally.add(*attempt, Rules::ioi);
                judgement["score"] = tally.cell().score;
                if (!attempt->is_pending() && tally.cell().solved_at == attempt->at) {
                    judgement["judgement_type_id"] = code_of(Verdict::accepted);
                }
            }
            add("judgements", std::move(judgement));
        }
    }

    [[nodiscard]] std::string_view language_of(const Attempt& attempt) const {
        const auto found = details_.language_of.find(attempt.id);
        const bool known = !record_.entrants[attempt.entrant].ghost && found != details_.language_of.end() &&
                           languages_.contains(found->second);
        return known ? found->second : unknown_language;
    }

    void add_awards() {
        json::array winners;
        for (const auto& row : standings(record_).rows) {
            if (row.rank == 1 && row.total.score > 0) {
                winners.emplace_back(team_id(row.entrant));
            }
            for (std::size_t i = 0; i < row.cells.size(); ++i) {
                if (row.cells[i].first) {
                    add("awards", {{"id", "first-to-solve-" + problem_id(i)},
                                   {"citation", "First to solve problem " + contest_.problems[i].label},
                                   {"team_ids", json::array(1, json::value(team_id(row.entrant)))}});
                }
            }
        }
        add("awards", {{"id", "winner"}, {"citation", "Winner"}, {"team_ids", std::move(winners)}});
    }

    const Record& record_;
    const Contest& contest_;
    const FeedDetails& details_;
    std::set<std::string> ghosts_;
    std::set<std::string> languages_;
    std::string text_;
    std::size_t events_ = 0;
};

}  // namespace

std::string write_feed(const Record& record, const FeedDetails& details, Time now) {
    return FeedWriter{record, details}.write(now);
}

bool is_final(const Record& record, Time now) {
    const auto& schedule = record.contest.schedule;
    return now >= schedule.end() && std::ranges::none_of(in_order(record), [&](const Attempt* attempt) {
               return !attempt->verdict && attempt->at < schedule.duration && !record.entrants[attempt->entrant].ghost;
           });
}

std::string format_reltime(Duration duration) {
    const std::chrono::hh_mm_ss parts{duration};
    return fmt::format("{}{}:{:02}:{:02}.{:03}", parts.is_negative() ? "-" : "", parts.hours().count(),
                       parts.minutes().count(), parts.seconds().count(), parts.subseconds().count());
}

}  // namespace gavel::contest
