// Standings, the reveal and the review, each as the viewer may see it.
#pragma once

#include <memory>
#include <optional>
#include <string_view>

#include "judge/contest/reveal.hpp"
#include "judge/contest/review.hpp"
#include "judge/contest/rights.hpp"
#include "judge/model/user.hpp"
#include "judge/service/app.hpp"
#include "support/refusal.hpp"

namespace gavel::service {

struct Scoreboard {
    contest::Contest contest;  // As contest::as_shown() has it for the viewer; so is the board.
    contest::Board board;
    // When the clock alone next changes it: the start, the freeze, the end, or a replayed attempt. No event tells this.
    std::optional<Time> changes_at;
    bool is_virtual = false;
    bool links_submissions = false;  // Its viewers may find some of an entrant's.
    // Whatever callers render from it, under names of their own.
    std::shared_ptr<Memo<std::string, const void>> renderings = std::make_shared<Memo<std::string, const void>>(256);
};

// Its staff get the true board, and everyone else the public one, with the real names of their own classes.
// It is cached: the pointer stays the same until the board may have changed, by whichever process, so whatever is
// rendered from it can be kept for as long as the pointer is. A call costs a few microseconds in between.
// Where results are private, an entrant's board has only her row, and is made for each call.
[[nodiscard]] std::shared_ptr<const Scoreboard> scoreboard(App& app, const Viewer& viewer, std::string_view id);
// The public board of a contest that the viewer may see, for an admin's projector.
[[nodiscard]] std::shared_ptr<const Scoreboard> public_scoreboard(App& app, const Viewer& viewer, std::string_view id);

// The viewer's virtual run among the others as they stood at that minute, or at their end once the run is over.
// It is made for each call. Refused as not found without a run. `earlier` counts back from her latest.
[[nodiscard]] std::shared_ptr<const Scoreboard> virtual_scoreboard(App& app, const Viewer& viewer, std::string_view id,
                                                                   std::size_t earlier = 0);

// For admins, or for anyone once the board is thawed; only after the end. It changes nothing: step through it in the
// page or with contest::board_after(), then call set_thawed().
[[nodiscard]] contest::Reveal reveal_contest(App& app, const Viewer& viewer, std::string_view id);

// For admins at any time, and for others once the contest is over and not frozen. Others get hidden tests by number.
// The board's columns give the tries that counted.
[[nodiscard]] contest::Review review_contest(App& app, const Viewer& viewer, std::string_view id);

struct ShownRecord {
    std::shared_ptr<const contest::Record> record;
    contest::WorkRights rights;
};

// With the names, titles and verdicts that the viewer may have, except that the caller must apply the freeze.
[[nodiscard]] ShownRecord record_for(App& app, const Viewer& viewer, std::string_view id);
// With every true verdict and real name, for admins' exports.
[[nodiscard]] std::shared_ptr<const contest::Record> contest_record(App& app, std::string_view id);

}  // namespace gavel::service
