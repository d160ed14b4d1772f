// What surrounds every page of a contest: its clock, its tabs and its latest news, all kept live by the page's stream.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "judge/contest/rights.hpp"
#include "judge/service/contests/admission.hpp"
#include "web/core/live.hpp"
#include "web/core/page.hpp"

namespace gavel::web {

// For the partial contests/news: the latest answers and, for staff, what needs their attention. Homework has it too.
[[nodiscard]] Data news_data(Context& ctx, const contest::Contest& contest);

struct ContestFrame {
    // Throws Refused unless the viewer may see the contest. A visitor is then asked to log in.
    ContestFrame(Context& ctx, std::string_view id);

    contest::Contest contest;
    std::optional<contest::VirtualRun> virtual_run;  // The viewer's latest.
    bool running_virtually = false;
    contest::WorkRights rights;
    contest::Schedule clock;  // The viewer's own.
    service::TeamName team;   // Empty unless she plays for one.
};

// As contest_data(), with the start and the length of an entrant's own time.
[[nodiscard]] Data own_contest_data(Context& ctx, const ContestFrame& frame);

// Renders a template that starts with the partial contests/head. `tab` is what follows the contest's address in the
// tab to mark. Without Page::live, the stream of the frame alone is followed.
[[nodiscard]] http::Response render_contest_page(Context& ctx, const ContestFrame& frame, std::string_view tab,
                                                 Page page, Data data);

// The frame's regions, with those that `add` adds after anything happens in the contest.
using ContestRegions = std::function<void(Context&, const ContestFrame&, LiveView&)>;
[[nodiscard]] http::Response live_contest_page(Context& ctx, std::string_view id, std::string_view tab,
                                               ContestRegions add = {});

// Makes a stream look again at that moment, if it would not have sooner.
void look_again_at(LiveView& view, const Context& ctx, Time moment);

// The frame, cut down to a Page::banner for the pages of problems and submissions. Empty without a contest or a
// homework that the viewer may see.
[[nodiscard]] std::string contest_strip(Context& ctx, const std::optional<ContestId>& id,
                                        const ProblemId& problem = "");

// A problem's place in the contest that its page was opened from, or else in one that a submission would count in.
struct ProblemInContest {
    contest::Contest contest;
    std::string label;
    bool competing = false;  // The contest's choice of languages applies.
};
[[nodiscard]] std::optional<ProblemInContest> contest_around(Context& ctx, const ProblemId& problem,
                                                             const std::optional<ContestId>& named);

// A Page::banner of the contests that are running or about to.
[[nodiscard]] std::string current_contests(Context& ctx);

}  // namespace gavel::web
