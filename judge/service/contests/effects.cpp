#include "judge/service/contests/effects.hpp"

#include <map>

#include "judge/model/dates.hpp"
#include "judge/store/contests/contests.hpp"
#include "judge/store/contests/records.hpp"

namespace gavel::service {
namespace {

using RowsById = std::map<std::pair<std::string, bool>, RowChange>;

void note_rows(App& app, const std::optional<contest::Contest>& contest, Time now, RowsById& rows,
               std::optional<contest::Row> RowChange::* side) {
    if (!contest) {
        return;
    }
    for (auto& row :
         contest::standings(store::load_record(app.db(), *contest), {.until = now - contest->schedule.start}).rows) {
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

std::vector<Message> schedule_warnings(const std::optional<contest::Contest>& before, const contest::Contest& after,
                                       Time now) {
    std::vector<Message> warnings;
    const auto& schedule = after.schedule;
    const auto shown = [&](Time time) {
        return dates::format_time(std::chrono::floor<std::chrono::seconds>(time), after.zone);
    };
    // A start that is typed as the present minute means now.
    if ((!before || before->schedule.start != schedule.start) && schedule.start + std::chrono::minutes{1} < now) {
        warnings.push_back(say("The start, {0}, is in the past.", shown(schedule.start)));
    }
    if (before && before->schedule.start <= now && now < schedule.start) {
        warnings.push_back(say("The contest has begun, and this takes it back to before its start."));
    } else if (before && before->schedule.end() <= now && now < schedule.end()) {
        warnings.push_back(say("The contest has ended, and this opens it again until {0}.", shown(schedule.end())));
    } else if (before && now < before->schedule.end() && schedule.end() <= now) {
        warnings.push_back(say("This ends the contest at {0}.", shown(schedule.end())));
    }
    return warnings;
}

}  // namespace

Effect effect_of(App& app, const Viewer& viewer, std::string_view id, const std::function<void()>& change) {
    const store::Transaction never_committed{app.db()};
    RowsById rows;
    const auto before = store::find_contest(app.db(), id);
    note_rows(app, before, viewer.now, rows, &RowChange::before);
    change();
    const auto after = store::find_contest(app.db(), id).value();
    Effect effect{.warnings = schedule_warnings(before, after, viewer.now)};
    if (before) {
        note_rows(app, after, viewer.now, rows, &RowChange::after);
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
