#include "judge/service/contests/exchange.hpp"

#include <boost/json/array.hpp>
#include <boost/json/monotonic_resource.hpp>
#include <boost/json/object.hpp>
#include <boost/json/serialize.hpp>
#include <boost/json/value.hpp>

#include <cmath>
#include <limits>

#include "judge/contest/feed.hpp"
#include "judge/service/contests/refusing.hpp"
#include "judge/service/contests/settings.hpp"
#include "judge/store/contests/records.hpp"
#include "judge/store/problems.hpp"
#include "judge/store/submissions.hpp"

namespace gavel::service {
namespace {

// Boost.JSON would write 100 as 1E2, which most readers then hold as a float.
boost::json::value score_json(double score) {
    return score == std::trunc(score) ? boost::json::value(std::llround(score)) : boost::json::value(score);
}

// Only those that the entrant tried.
void add_cells(boost::json::array& cells, const contest::Row& row, const contest::Contest& contest) {
    for (std::size_t i = 0; i < row.cells.size(); ++i) {
        const auto& cell = row.cells[i];
        if (cell == contest::Cell{}) {
            continue;
        }
        auto& json = cells.emplace_back(boost::json::object_kind).get_object();
        json["label"] = contest.problems[i].label;
        json["tries"] = cell.tries;
        json["pending"] = cell.pending;
        json["solved"] = cell.solved_at.has_value();
        if (cell.solved_at) {
            json["minute"] = std::chrono::floor<std::chrono::minutes>(*cell.solved_at).count();
            json["first"] = cell.first;
        } else {
            json["upsolved"] = cell.upsolved;
        }
        if (contest.rules == contest::Rules::ioi) {
            json["score"] = score_json(cell.score);
        }
    }
}

}  // namespace

std::string standings_json(const Scoreboard& scoreboard) {
    std::string text = "[";
    for (const auto& row : scoreboard.board.rows) {
        // A row at a time, so that a large board is never held as a tree.
        boost::json::monotonic_resource memory;
        boost::json::object json{&memory};
        json["rank"] = row.rank ? boost::json::value(*row.rank) : boost::json::value{};
        json["id"] = row.entrant.id;
        json["name"] = row.entrant.name;
        json["solved"] = row.total.solved;
        json["penalty"] = row.total.penalty.count();
        json["score"] = score_json(row.total.score);
        json["class"] = row.entrant.group;
        json["unofficial"] = row.entrant.status == contest::EntrantStatus::unofficial;
        json["ghost"] = row.entrant.ghost;
        json["last_solve"] = row.total.last_solve.count();
        json["upsolved"] = row.upsolved;
        add_cells(json["problems"].emplace_array(), row, scoreboard.contest);
        text.append(text.size() > 1 ? ",\n" : "").append(boost::json::serialize(json));
    }
    return text += "]\n";
}

OrRefusal<FeedImport> import_contest(App& app, const Viewer& admin, std::string_view id, std::string_view feed,
                                     const ContestForm& changes) {
    if (feed.size() > max_feed_size.bytes) {
        return refuse(Refusal::Kind::too_large, "A feed may be at most {0} MiB.", max_feed_size.in_mib());
    }
    auto imported = refusing([&] {
        require_new_contest_id(app, id);
        return contest::read_feed(feed);
    });
    if (!imported) {
        return imported.error();
    }
    return as_admin_action(app, admin, fmt::format("contest import --id {}{}", id, flags_of(changes)), [&] {
        require_new_contest_id(app, id);
        const auto& record = imported->record;
        auto contest = record.contest;
        contest.id = id;
        contest.has_ghosts = contest.thawed = true;
        for (std::size_t i = 0; i < contest.problems.size(); ++i) {
            // A past contest opens its problems, so a hidden one is mapped only when the coach says so.
            if (const auto local = store::find_problem(app.db(), imported->problem_ids[i]); local && !local->hidden) {
                contest.problems[i].id = local->id;
            }
        }
        auto form = changes;
        form.problems = form.problems == "" ? std::nullopt : form.problems;
        save_with_form(app, contest, form, admin.now);
        store::insert_ghosts(app.db(), contest.id, record);
        return FeedImport{contest, record.entrants.size(), record.attempts.size(), imported->warnings};
    });
}

OrRefusal<ExportedFeed> export_feed(App& app, const Viewer& admin, std::string_view id) {
    return refusing([&] {
        const store::Transaction snapshot{app.db(), store::Transaction::Mode::read};
        const auto record = contest_record(app, id).value();
        contest::FeedDetails details;
        for (const auto& language : app.languages) {
            auto& listed = details.languages.emplace_back(contest::FeedLanguage{language.id, language.name});
            for (const auto& extension : language.extensions) {
                listed.extensions.push_back(extension.substr(1));
            }
        }
        for (const auto& problem : record->contest.problems) {
            details.test_counts.push_back(store::find_problem(app.db(), problem.id).value_or(Problem{}).tests);
        }
        for (const auto& submission :
             store::find_submissions(app.db(), {.contest = record->contest.id}, std::numeric_limits<int>::max())) {
            details.language_of[number(submission.id)] = submission.language;
        }
        return ExportedFeed{contest::write_feed(*record, details, admin.now), contest::is_final(*record, admin.now)};
    });
}

}  // namespace gavel::service
