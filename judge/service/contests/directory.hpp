// Finding contests, and what one viewer's contest page shows.
//
// Topics: store::topic::contest(id) follows anything in one contest, store::topic::contests the list and every
// contest's settings, and store::topic::clarifications(id) its questions and announcements. The passing of time
// (the start, the freeze, the end) is not an event: see ContestView::clock.
#pragma once

#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "judge/contest/rights.hpp"
#include "judge/model/ids.hpp"
#include "judge/model/permissions.hpp"
#include "judge/model/user.hpp"
#include "judge/service/app.hpp"
#include "judge/store/contests/topics.hpp"
#include "support/refusal.hpp"

namespace gavel::service {

// Both give only contests that the viewer may see, and no homework. Their `problems` are cut down by
// contest::as_shown(). They read a cache, and cost a few microseconds. The list has the latest start first.
[[nodiscard]] std::vector<contest::Contest> list_contests(App& app, const Viewer& viewer);
[[nodiscard]] contest::Contest find_contest(App& app, const Viewer& viewer, std::string_view id);
// A contest or a homework.
[[nodiscard]] contest::Contest find_work(App& app, const Viewer& viewer, std::string_view id,
                                         std::optional<Action> action = {});

// In any contest. It spares a list from asking about each.
[[nodiscard]] bool has_unfinished_virtual_run(App& app, const Viewer& viewer);

struct ContestProblem {
    contest::Problem problem;
    // Whether the viewer may open it. Otherwise it has only a label and a title.
    bool available = false;
    // The viewer's true result, whatever the freeze; that of the virtual run while one is live. Never marked first.
    contest::Cell mine;
    contest::Column everyone;  // Tries and solves, as the viewer's board has them.
};

struct ContestView {
    contest::Contest contest;
    // What the countdown follows: the contest's schedule, or the viewer's own during a virtual run.
    contest::Schedule clock;
    contest::Phase phase{};                // By that clock.
    std::vector<ContestProblem> problems;  // Empty without the right to their titles.
    bool competing = false;                // The viewer's submissions count while the contest runs.
    contest::EntrantStatus status{};
    std::optional<contest::VirtualRun> virtual_run;  // The viewer's latest, live or finished.
    bool may_open = false;                           // Their own time has yet to begin.
    bool may_start_virtual = false;
    contest::WorkRights rights;
    contest::Terms terms;
};

// The schedule as this viewer lives it: that of their virtual run, or else Contest::window().
[[nodiscard]] contest::Schedule clock_of(App& app, const Viewer& viewer, const contest::Contest& contest);

[[nodiscard]] ContestView view_contest(App& app, const Viewer& viewer, std::string_view id);

// Begins the viewer's own time, unless it has begun.
void open_contest(App& app, const Viewer& viewer, std::string_view id);

// Starts now and lasts as long as the contest did. Earlier runs are kept.
// With the id of a team of hers, it does so for each member, all of whom must be able to take part.
contest::VirtualRun start_virtual_run(App& app, const Viewer& viewer, std::string_view id, std::string_view team = {});
// For her whole team.
void stop_virtual_run(App& app, const Viewer& viewer, std::string_view id);

}  // namespace gavel::service
