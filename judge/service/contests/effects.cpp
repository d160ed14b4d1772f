#include "judge/service/contests/effects.hpp"

#include <map>

#include "judge/service/contests/time_warnings.hpp"
#include "judge/store/contests/contests.hpp"
#include "judge/store/contests/records.hpp"

namespace gavel::service {
namespace {

using RowsById = std::map<std::pair<std::string, bool>, RowChange>;

void note_rows(const contest::Record& record, Time now, RowsById& rows, std::optional<contest::Row> RowChange::* side) {
    const contest::Sight sight{.until = now - record.contest.schedule.start, .shows_all_sent = true};
    for (auto& row : contest::standings(record, sight).rows) {
        auto& change = rows[{row.entrant.id, row.entrant.ghost}];
        change.name = row.entrant.name;
        change.*side = std::move(row);
    }
}

// An entrant who has scored nothing has no result to lose.
bool is_changed(const RowChange& change) {
    const auto result = [](const std::optional<contest::Row>& row) {
        return row && row->total != contest::Total{} ? std::optional{std::pair{row->total, row->entrant.status}}
                                                     : std::nullopt;
    };
    return result(change.before) != result(change.after);
}

}  // namespace

Effect effect_of(App& app, const Viewer& viewer, std::string_view id, const std::function<void()>& change) {
    const store::Transaction never_committed{app.db()};
    RowsById rows;
    const auto present = store::find_contest(app.db(), id);
    const auto before = present ? std::optional{store::load_record(app.db(), *present)} : std::nullopt;
    change();
    const auto after = store::load_record(app.db(), store::find_contest(app.db(), id).value());
    Effect effect{.warnings = time_warnings(before, after, viewer.now)};
    if (before) {
        note_rows(*before, viewer.now, rows, &RowChange::before);
        note_rows(after, viewer.now, rows, &RowChange::after);
    }
    for (auto& [key, row] : rows) {
        if (is_changed(row)) {
            effect.changes.push_back(std::move(row));
        }
    }
    return effect;
}

Message result_of(const std::optional<contest::Row>& row) {
    if (!row) {
        return say("not on the board");
    }
    const auto& total = row->total;
    const auto rank = row->rank ? say("rank {0}", *row->rank) : say("no rank");
    return total.score == total.solved ? say("{0}, solved {1}, penalty {2}", rank, total.solved, total.penalty.count())
                                       : say("{0}, score {1}", rank, total.score);
}

}  // namespace gavel::service
