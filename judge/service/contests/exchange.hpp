// Contests from and to files.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "judge/service/contests/editing.hpp"
#include "judge/service/contests/scoreboard.hpp"

namespace gavel::service {

// [{rank, id, name, solved, penalty, score, class, unofficial, ghost, last_solve, upsolved, problems: [...]}].
// For CSV, see contest::standings_csv().
[[nodiscard]] std::string standings_json(const Scoreboard& scoreboard);

// The rest is for admins; the caller has checked that.

inline constexpr ByteSize max_feed_size = mib(512);

struct FeedImport {
    contest::Contest contest;
    std::size_t teams = 0;
    std::size_t submissions = 0;
    std::vector<std::string> warnings;  // In English.
};

// Makes a contest of an event feed, with its teams as ghosts. `changes.problems` maps its problems to local ones;
// without it, those whose id in the feed is a local problem's are mapped. With a `start` that is yet to come, the
// ghosts are replayed as the contest runs.
FeedImport import_contest(App& app, const Admin& admin, std::string_view id, std::string_view feed,
                          const ContestForm& changes);

struct ExportedFeed {
    std::string text;
    bool finalized = false;  // A resolver refuses it otherwise: the contest is not over, or not yet all judged.
};

[[nodiscard]] ExportedFeed export_feed(App& app, const Viewer& admin, std::string_view id);

// Creates or replaces a zip of every source, byte for byte, as ID/USER/LABEL-SUBMISSION-VERDICT.EXTENSION, with those
// made after the end under ID/USER/upsolving/, and ID/submissions.csv listing them all. Returns how many there are.
std::size_t export_sources(App& app, std::string_view id, const std::filesystem::path& zip);

}  // namespace gavel::service
