// What a contest's folder says of itself: the ICPC's contest.yaml and problems.yaml, or CMS's contest.yaml.
#pragma once

#include <chrono>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "problems/entry.hpp"
#include "problems/package.hpp"

namespace gavel::problems {

struct ListedProblem {
    std::string id;  // The name of its folder or archive.
    std::string label;
    std::string colour;
    std::optional<std::chrono::milliseconds> time_limit;
};

// Times and lengths are text, as a coach might type them. What the folder does not say is empty.
struct ContestListing {
    std::string id;
    std::string title;
    std::string start;
    std::string end;
    std::string duration;
    std::string freeze;
    std::string penalty;
    std::string time_per_entrant;
    bool scored = false;
    std::vector<ListedProblem> problems;  // In order. None: all that the folder holds.
    std::optional<std::filesystem::path> event_feed;
};

[[nodiscard]] bool lists_a_contest(const Entry& folder);
// Both throw Refused.
[[nodiscard]] std::vector<ListedProblem> listed_problems(const Entry& folder);
[[nodiscard]] ContestListing contest_listing(const Entry& folder);

// Whether it is a folder or an archive, and so no event feed.
[[nodiscard]] bool holds_files(const std::filesystem::path& source);

// As read_each_package(), but `begin` gets the listing first, and the problems come in its order. `begin` may refuse.
void read_contest(const std::filesystem::path& source, const std::filesystem::path& staging,
                  const ReadingOptions& options, const std::function<void(const ContestListing&)>& begin,
                  const PackageSink& sink);

}  // namespace gavel::problems
