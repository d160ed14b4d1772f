#include "judge/service/contests/exchange.hpp"

#include <boost/json/serialize.hpp>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "judge/contest/api/event_feed.hpp"
#include "judge/contest/feed.hpp"
#include "judge/service/admin_action.hpp"
#include "judge/service/contests/api_view.hpp"
#include "judge/service/contests/settings.hpp"
#include "judge/store/contests/records.hpp"
#include "judge/store/problems.hpp"

namespace gavel::service {
namespace {

std::string json_string(std::string_view text) {
    return boost::json::serialize(boost::json::string_view{text});
}

// Several times as fast as fmt, for the million pieces of a large board.
template <typename... Pieces>
void append_all(std::string& text, const Pieces&... pieces) {
    const auto append = [&]<typename Piece>(const Piece& piece) {
        if constexpr (std::is_same_v<Piece, bool>) {
            text += piece ? "true" : "false";
        } else if constexpr (std::is_floating_point_v<Piece>) {
            const bool whole = piece == std::round(piece) && std::abs(piece) < 1e15;
            whole ? append_all(text, static_cast<std::int64_t>(piece)) : append_all(text, fmt::to_string(piece));
        } else if constexpr (std::is_integral_v<Piece>) {
            const fmt::format_int digits{piece};
            text.append(digits.data(), digits.size());
        } else if constexpr (std::is_array_v<Piece>) {
            text.append(piece, sizeof piece - 1);
        } else {
            text += piece;
        }
    };
    (append(pieces), ...);
}

// Only those that the entrant tried. `labels` are in JSON already.
void append_cells(std::string& text, const contest::Row& row, const std::vector<std::string>& labels,
                  contest::Rules rules) {
    const char* separator = "";
    for (std::size_t i = 0; i < row.cells.size(); ++i) {
        const auto& cell = row.cells[i];
        if (cell == contest::Cell{}) {
            continue;
        }
        append_all(text, std::exchange(separator, ","), R"({"label":)", labels[i], R"(,"tries":)", cell.tries,
                   R"(,"pending":)", cell.pending);
        if (rules == contest::Rules::ioi) {
            append_all(text, R"(,"score":)", cell.score);
        }
        if (cell.solved_at) {
            append_all(text, R"(,"solved":true,"minute":)",
                       std::chrono::floor<std::chrono::minutes>(*cell.solved_at).count(), R"(,"first":)", cell.first,
                       "}");
        } else {
            append_all(text, R"(,"solved":false,"upsolved":)", cell.upsolved, "}");
        }
    }
}

}  // namespace

// Written as text: building a tree of a large board takes a fifth as long as all the rest.
std::string standings_json(const Scoreboard& scoreboard) {
    std::vector<std::string> labels;
    std::ranges::transform(scoreboard.contest.problems, std::back_inserter(labels),
                           [](const auto& problem) { return json_string(problem.label); });
    constexpr std::size_t row_bytes = 256;
    constexpr std::size_t cell_bytes = 96;
    std::string text = "[";
    text.reserve(scoreboard.board.rows.size() * (row_bytes + labels.size() * cell_bytes));
    for (const auto& row : scoreboard.board.rows) {
        const auto& entrant = row.entrant;
        text += fmt::format(R"({}{{"rank":{},"id":{},"name":{},"solved":{},"penalty":{},"score":{},"class":{},)"
                            R"("unofficial":{},"ghost":{},"last_solve":{},"upsolved":{},"problems":[)",
                            text.size() > 1 ? ",\n" : "", row.rank ? std::to_string(*row.rank) : "null",
                            json_string(entrant.id), json_string(entrant.name), row.total.solved,
                            row.total.penalty.count(), row.total.score, json_string(entrant.group),
                            entrant.status == contest::EntrantStatus::unofficial, entrant.ghost,
                            row.total.last_solve.count(), row.upsolved);
        append_cells(text, row, labels, scoreboard.contest.rules);
        text += "]}";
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
        const auto view = resolver_view(app, admin, id).value();
        return ExportedFeed{contest::api::whole_feed(view), view->is_final()};
    });
}

}  // namespace gavel::service
