// The readers of rosters, event feeds and typed times, each on the same bytes. Input is refused with Refused, or else
// what was read can be written and read back.
#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <string_view>
#include <tuple>

#include "judge/contest/api/event_feed.hpp"
#include "judge/contest/api/feed.hpp"
#include "judge/contest/reveal.hpp"
#include "judge/model/dates.hpp"
#include "judge/sheets/roster.hpp"
#include "judge/sheets/spreadsheet.hpp"
#include "support/archive.hpp"
#include "support/refusal.hpp"
#include "support/text.hpp"
#include "tests/fuzz/scratch.hpp"
#include "tests/problems/bundle.hpp"

namespace {

namespace contest = gavel::contest;
namespace dates = gavel::dates;
namespace sheets = gavel::sheets;

constexpr gavel::Time now = std::chrono::sys_days{std::chrono::year{2027} / 1 / 9};

void require(bool holds) {
    if (!holds) {
        std::abort();
    }
}

template <typename Read, typename Check>
void unless_refused(const Read& read, const Check& check) {
    decltype(read()) value;
    try {
        value = read();
    } catch (const gavel::Refused&) {
        return;
    }
    check(value);
}

void check_feed(const contest::ImportedFeed& feed) {
    const auto& record = feed.record;
    const auto board = contest::standings(record);
    std::ignore = contest::standings_csv(board, record.contest);
    std::ignore = contest::plan_reveal(record);
    const auto view = std::make_shared<const contest::api::View>(
        std::make_shared<const contest::Record>(record), contest::api::Details{},
        contest::api::Client{.rights = {.labels = true, .all_work = true}, .is_resolver = true},
        record.contest.schedule.end());
    const auto again = contest::standings(contest::read_feed(contest::api::whole_feed(view)).record);
    require(std::ranges::equal(board.rows, again.rows, {}, &contest::Row::total, &contest::Row::total));
}

// A mutated zip seldom gets past its checksums, so a workbook is given as its parts.
std::string zipped(std::string_view parts) {
    const auto path = gavel::tests::fuzzing_folder() / "roster.xlsx";
    gavel::ZipWriter zip{path};
    for (const auto& [name, text] : gavel::tests::unbundle(parts)) {
        if (!name.empty() && gavel::is_printable(name)) {
            zip.add(name, text);
        }
    }
    zip.finish();
    return gavel::read_file(path);
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const std::string_view input{reinterpret_cast<const char*>(data), size};
    unless_refused(
        [&] { return sheets::parse_roster(input.starts_with("==> ") ? zipped(input) : std::string{input}, ""); },
        [](const sheets::Roster& roster) {
            require(!(roster.teams.empty() ? roster.entries : roster.teams[0].members).at(0).user.empty());
        });
    unless_refused([&] { return contest::read_feed(input); }, check_feed);
    unless_refused([&] { return dates::parse_time(input, now, "Europe/Amsterdam"); },
                   [](const dates::ZonedTime& typed) { require(!dates::format_time(typed.time, typed.zone).empty()); });
    unless_refused(
        [&] { return dates::parse_duration(input); },
        [](contest::Duration length) { require(dates::parse_duration(dates::format_duration(length)) == length); });
    return 0;
}
