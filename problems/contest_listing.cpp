#include "problems/contest_listing.hpp"

#include <fmt/chrono.h>

#include <algorithm>
#include <cstdint>
#include <initializer_list>
#include <tuple>

#include "problems/draft.hpp"
#include "problems/names.hpp"
#include "problems/setting.hpp"
#include "support/archive.hpp"

namespace gavel::problems {
namespace {

using Spellings = std::initializer_list<std::string_view>;

std::optional<Entry> first_file(const Entry& folder, Spellings names) {
    for (const std::string_view name : names) {
        if (auto file = folder.find(name); file && !file->is_folder()) {
            return file;
        }
    }
    return std::nullopt;
}

Setting first_setting(const Setting& map, Spellings keys) {
    Setting found;
    for (const std::string_view key : keys) {
        found = found.or_else(map[key]);
    }
    return found;
}

// JSON is YAML too.
std::optional<Entry> contest_file(const Entry& folder) {
    return first_file(folder, {"contest.yaml", "contest.yml", "contest.json"});
}

std::optional<Entry> problems_file(const Entry& folder) {
    return first_file(folder, {"problems.yaml", "problems.yml", "problems.json", "problemset.yaml"});
}

Setting cms_tasks(const Setting& contest) {
    return first_setting(contest, {"tasks", "problemi"});
}

// CMS counts seconds since 1970.
std::string moment_in(const Setting& value) {
    const auto seconds = parse_number<std::uint32_t>(value.text());
    return seconds ? fmt::format("{:%F %T} UTC", fmt::gmtime(std::time_t{*seconds})) : value.text();
}

// A bare number is seconds: CMS says so, and it is what some YAML libraries turn 5:00:00 into.
std::string length_in(const Setting& value) {
    return parse_number<std::uint32_t>(value.text()) ? value.text() + "s" : value.text();
}

ListedProblem listed_problem(const Setting& item) {
    if (!item.is_map()) {
        return {.id = item.text()};
    }
    ListedProblem problem{.id = first_setting(item, {"id", "short-name", "short_name"}).text(),
                          .label = first_setting(item, {"label", "letter"}).text(),
                          .colour = item["rgb"].text()};
    if (problem.id.empty()) {
        throw bad_input("{0} has no id.", item.where());
    }
    if (const auto seconds = item["time_limit"].number()) {
        problem.time_limit = time_limit_of(*seconds, item["time_limit"].where());
    }
    return problem;
}

}  // namespace

bool lists_a_contest(const Entry& folder) {
    return contest_file(folder) || problems_file(folder);
}

std::vector<ListedProblem> listed_problems(const Entry& folder) {
    Setting list = Setting::read(problems_file(folder)).or_else(Setting::read(contest_file(folder)));
    if (list.is_map()) {
        list = first_setting(list, {"problems", "problemset"}).or_else(cms_tasks(list));
    }
    auto items = list.items();
    std::ranges::stable_sort(
        items, {}, [](const Setting& item) { return item.is_map() ? item["ordinal"].number() : std::nullopt; });
    std::vector<ListedProblem> problems;
    std::ranges::transform(items, std::back_inserter(problems), listed_problem);
    return problems;
}

ContestListing contest_listing(const Entry& folder) {
    const Setting contest = Setting::read(contest_file(folder));
    const bool from_cms = static_cast<bool>(cms_tasks(contest));
    const Setting id =
        from_cms ? first_setting(contest, {"name", "nome_breve"}) : first_setting(contest, {"id", "short-name"});
    const Setting title =
        from_cms ? first_setting(contest, {"description", "nome"}) : first_setting(contest, {"name", "formal_name"});
    const auto feed = first_file(folder, {"event-feed.ndjson", "event-feed.json"});
    return {.id = id_from(id ? id.text() : folder.name()),
            .title = title.text(),
            .start = moment_in(first_setting(contest, {"start_time", "start-time", "start", "inizio"})),
            .end = moment_in(first_setting(contest, {"stop", "fine"})),
            .duration = length_in(contest["duration"]),
            .freeze = length_in(first_setting(contest, {"scoreboard_freeze_duration", "scoreboard-freeze-length"})),
            .penalty = first_setting(contest, {"penalty_time", "penalty-time"}).text(),
            .time_per_entrant = length_in(contest["per_user_time"]),
            .scored = from_cms || contest["scoreboard_type"].text() == "score",
            .problems = listed_problems(folder),
            .event_feed = feed ? std::optional{feed->file()} : std::nullopt};
}

bool holds_files(const std::filesystem::path& source) {
    return std::filesystem::is_directory(source) ||
           (std::filesystem::is_regular_file(source) && starts_like_archive(first_bytes(source)));
}

}  // namespace gavel::problems
