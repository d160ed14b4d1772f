// Makes a contest of a real one's event feed, or of its folder of problems.
#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

#include "judge/service/contests/editing.hpp"
#include "judge/service/problems/packages/importing.hpp"

namespace gavel::service {

inline constexpr ByteSize max_feed_size = mib(512);

struct ContestImport {
    ContestId id;
    ImportReport problems;
    std::size_t teams = 0;
    std::size_t submissions = 0;
    std::vector<Message> notes;
};
BOOST_DESCRIBE_STRUCT(ContestImport, (), (id, problems, teams, submissions, notes))

// In both, `changes` go over what the source says, and an empty `id` is the source's own.

// The feed's teams become ghosts. `changes.problems` maps its problems to local ones; without it, those whose id in
// the feed is a local problem's are mapped. With a `start` that is yet to come, the ghosts are replayed as it runs.
ContestImport import_feed(App& app, const Admin& admin, std::string_view id, std::string_view feed,
                          const ContestForm& changes);

// From a folder or an archive, with ghosts if it holds a feed. A problem that is refused is left out; the others and
// the contest are saved together or not at all. No problem replaces another that only shares its id.
ContestImport import_contest(App& app, const Admin& admin, std::string_view id, const std::filesystem::path& source,
                             const ContestForm& changes, const Reporter& report);

}  // namespace gavel::service
