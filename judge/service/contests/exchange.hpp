// A contest's standings, event feed and sources, as files.
#pragma once

#include <boost/json/array.hpp>

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "judge/service/contests/editing.hpp"
#include "judge/service/contests/scoreboard.hpp"

namespace gavel::service {

// [{rank, id, name, solved, penalty, score, class, unofficial, ghost, last_solve, upsolved, members, problems: [...]}].
// For CSV, see contest::standings_csv().
[[nodiscard]] std::string standings_json(const Scoreboard& scoreboard);
// The user names of a team's members.
[[nodiscard]] boost::json::array members_json(const contest::Entrant& entrant);

// The rest is for admins; the caller has checked that.

struct ExportedFeed {
    std::string text;
    bool finalized = false;  // A resolver refuses it otherwise: the contest is not over, or not yet all judged.
};

[[nodiscard]] ExportedFeed export_feed(App& app, const Viewer& admin, std::string_view id);

// Creates or replaces a zip of every source, byte for byte, as ID/USER/LABEL-SUBMISSION-VERDICT.EXTENSION, with those
// made after the end under ID/USER/upsolving/, and ID/submissions.csv listing them all. Returns how many there are.
std::size_t export_sources(App& app, std::string_view id, const std::filesystem::path& zip);

}  // namespace gavel::service
