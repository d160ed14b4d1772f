#include "judge/contest/clock.hpp"

#include <boost/algorithm/string.hpp>
#include <cctz/civil_time.h>
#include <cctz/time_zone.h>
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <regex>
#include <utility>

#include "support/refusal.hpp"

namespace gavel::contest {
namespace {

using Match = std::smatch;

constexpr std::string_view local_zone = "localtime";

std::regex pattern(const std::string& expression) {
    return std::regex{expression, std::regex::icase};
}

int number(const std::ssub_match& digits) {
    return digits.matched ? std::stoi(digits.str()) : 0;
}

std::string plain_spacing(std::string_view text) {
    constexpr std::size_t max_length = 100;
    if (text.size() > max_length) {
        throw bad_input("A time may be at most {0} characters long.", max_length);
    }
    std::string plain{text};
    for (const auto* space : {"\u00a0", "\u202f", "\u3000"}) {
        boost::replace_all(plain, space, " ");
    }
    boost::replace_all(plain, "：", ":");
    return boost::trim_copy(plain);
}

// Removes the first match from the text, and returns its groups; a group that took no part is empty.
std::optional<std::vector<std::string>> take(std::string& text, const std::regex& expression) {
    Match match;
    if (!std::regex_search(text, match, expression)) {
        return std::nullopt;
    }
    std::vector<std::string> groups{match.begin(), match.end()};
    text = boost::trim_copy(match.prefix().str() + " " + match.suffix().str());
    return groups;
}

int number_or_zero(const std::string& digits) {
    return digits.empty() ? 0 : std::stoi(digits);
}

const std::regex& offset_pattern() {
    static const auto offset = pattern(R"((?:UTC|GMT)? ?([+-])(\d\d?)(?::?([0-5]\d))?)");
    return offset;
}

cctz::time_zone load_zone(const std::string& name) {
    if (name == local_zone) {
        return cctz::local_time_zone();
    }
    if (Match match; std::regex_match(name, match, offset_pattern())) {
        const cctz::seconds offset = std::chrono::hours{number(match[2])} + std::chrono::minutes{number(match[3])};
        return cctz::fixed_time_zone(match[1] == "-" ? -offset : offset);
    }
    cctz::time_zone zone;
    if (!cctz::load_time_zone(name, &zone)) {
        throw bad_input("\"{0}\" is not a time zone. Write one such as +08:00, UTC or Asia/Shanghai.", name);
    }
    return zone;
}

int month_named(const std::string& word) {
    constexpr std::array<std::string_view, 12> months{"january",   "february", "march",    "april",
                                                      "may",       "june",     "july",     "august",
                                                      "september", "october",  "november", "december"};
    const auto found = std::ranges::find_if(months, [&](auto month) { return boost::istarts_with(month, word); });
    return found == months.end() ? 0 : static_cast<int>(found - months.begin()) + 1;
}

[[noreturn]] void refuse_time(std::string_view typed) {
    throw bad_input("\"{0}\" is not a time. Write it as 2027-01-09 14:00, now or +10m.", typed);
}

cctz::civil_day real_day(int year, int month, int day, std::string_view typed) {
    const cctz::civil_day date{year, month, day};
    constexpr int first_year = 1970;
    constexpr int last_year = 2999;
    if (date.month() != month || date.day() != day || year < first_year || year > last_year) {
        throw bad_input("\"{0}\" is not a real date between 1970 and 2999.", typed);
    }
    return date;
}

cctz::civil_day read_day(std::string text, cctz::civil_day today, std::string_view typed) {
    static const auto weekday = pattern(R"(^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? *)");
    static const auto year_first = pattern(R"((\d{4}) ?(?:[-/.]|年) ?(\d\d?) ?(?:[-/.]|月) ?(\d\d?) ?(?:日|号|號)?)");
    static const auto year_last = pattern(R"((\d\d?)[-/.](\d\d?)[-/.](\d{4}))");
    static const auto day_month = pattern(R"((\d\d?)(?:st|nd|rd|th|\.)?[ -]+([a-z]{3,9})\.?,?[ -]+(\d{4}))");
    static const auto month_day = pattern(R"(([a-z]{3,9})\.? +(\d\d?)(?:st|nd|rd|th)?,? +(\d{4}))");
    take(text, weekday);
    if (text.empty() || boost::iequals(text, "today") || text == "今天") {
        return today;
    }
    if (boost::iequals(text, "tomorrow") || text == "明天") {
        return today + 1;
    }
    Match match;
    if (std::regex_match(text, match, year_first)) {
        return real_day(number(match[1]), number(match[2]), number(match[3]), typed);
    }
    if (std::regex_match(text, match, day_month)) {
        return real_day(number(match[3]), month_named(match[2]), number(match[1]), typed);
    }
    if (std::regex_match(text, match, month_day)) {
        return real_day(number(match[3]), month_named(match[1]), number(match[2]), typed);
    }
    if (!std::regex_match(text, match, year_last)) {
        refuse_time(typed);
    }
    const int first = number(match[1]);
    const int second = number(match[2]);
    const int year = number(match[3]);
    constexpr int months = 12;
    if (first != second && first <= months && second <= months) {
        throw bad_input("The date {0} is ambiguous: write {1} or {2}.", text,
                        fmt::format("{}-{:02}-{:02}", year, second, first),
                        fmt::format("{}-{:02}-{:02}", year, first, second));
    }
    return real_day(year, std::min(first, second), std::max(first, second), typed);
}

// Removes the time of day from the end of the text, and returns it with whatever followed it.
std::pair<Duration, std::string> take_time_of_day(std::string& text, std::string_view typed) {
    using namespace std::chrono_literals;
    static const auto time_of_day =
        pattern(R"((?:^|T|,? +(?:at +)?|(日|天))(上午|下午|晚上)? ?(\d\d?)(?=:\d\d| ?[ap]\.?m\b))"
                R"((?::([0-5]\d)(?::([0-5]\d)(?:[.,](\d{1,9}))?)?)?(?: ?([ap])\.?m\b\.?)?(?!\d)(.*)$)");
    const auto parts = take(text, time_of_day);
    if (!parts) {
        refuse_time(typed);
    }
    text += (*parts)[1];
    const std::string half = (*parts)[2] + boost::to_lower_copy((*parts)[7]);
    std::chrono::hours hour{number_or_zero((*parts)[3])};
    const bool afternoon = !half.empty() && half != "a" && half != "上午";
    if (hour > 23h || (!half.empty() && !afternoon && hour > 12h)) {
        refuse_time(typed);
    }
    if (!half.empty()) {
        hour = hour % 12 + (afternoon ? 12h : 0h);
    }
    return {hour + 1min * number_or_zero((*parts)[4]) + 1s * number_or_zero((*parts)[5]) +
                1ms * number_or_zero(((*parts)[6] + "000").substr(0, 3)),
            boost::trim_copy((*parts)[8])};
}

std::optional<Time> relative_time(std::string text, Time now) {
    static const auto now_word = pattern("^(?:now|现在|現在)");
    static const auto sign = pattern("^(?:([+-])|in )");
    if (take(text, now_word) && text.empty()) {
        return now;
    }
    const auto direction = take(text, sign);
    if (!direction) {
        return std::nullopt;
    }
    return (*direction)[1] == "-" ? now - parse_duration(text) : now + parse_duration(text);
}

// In floating point, so that no count of digits overflows.
using Seconds = std::chrono::duration<double>;

std::optional<Seconds> sum_of_units(std::string text) {
    static const auto term = pattern(
        R"(^(\d+(?:\.\d+)?) *(?:(days?|d|天)|(hours?|hrs?|h|小时|小時)|(minutes?|mins?|m|分钟|分鐘|分)|seconds?|secs?|s|秒))"
        "(?![a-z]),?");
    Seconds sum{};
    do {
        const auto parts = take(text, term);
        if (!parts) {
            return std::nullopt;
        }
        const Seconds unit = !(*parts)[2].empty()   ? Seconds{std::chrono::days{1}}
                             : !(*parts)[3].empty() ? Seconds{std::chrono::hours{1}}
                             : !(*parts)[4].empty() ? Seconds{std::chrono::minutes{1}}
                                                    : Seconds{1};
        sum += unit * std::stod((*parts)[1]);
    } while (!text.empty());
    return sum;
}

}  // namespace

std::string parse_zone(std::string_view text) {
    static const auto utc = pattern("Z|UTC|GMT");
    // No dots, so that a name cannot lead out of the tz database; a slash, because CST names three zones.
    static const auto region = pattern(R"([a-z]+(?:/[a-z0-9_+-]+){1,2})");
    auto name = plain_spacing(text);
    constexpr int max_offset_hours = 14;
    if (Match match; std::regex_match(name, match, offset_pattern()) && number(match[2]) <= max_offset_hours) {
        return fmt::format("{}{:02}:{:02}", match.str(1), number(match[2]), number(match[3]));
    }
    if (std::regex_match(name, utc)) {
        return "UTC";
    }
    if (name != local_zone && !std::regex_match(name, region)) {
        throw bad_input("\"{0}\" is not a time zone. Write one such as +08:00, UTC or Asia/Shanghai.", name);
    }
    load_zone(name);
    return name;
}

ZonedTime parse_time(std::string_view text, Time now, std::string_view default_zone) {
    const auto typed = plain_spacing(text);
    if (const auto time = relative_time(typed, now)) {
        return {*time, parse_zone(default_zone)};
    }
    auto date = typed;
    const auto [time_of_day, typed_zone] = take_time_of_day(date, typed);
    const auto name = parse_zone(typed_zone.empty() ? default_zone : typed_zone);
    const auto zone = load_zone(name);
    const auto day = read_day(date, cctz::civil_day{cctz::convert(now, zone)}, typed);
    const auto seconds = std::chrono::floor<std::chrono::seconds>(time_of_day);
    const auto found = zone.lookup(cctz::civil_second{day} + seconds.count());
    if (found.kind != cctz::time_zone::civil_lookup::UNIQUE) {
        throw bad_input("The clocks change at \"{0}\", so it is ambiguous. Add an offset such as +02:00.", typed);
    }
    return {found.pre + (time_of_day - seconds), name};
}

Duration parse_duration(std::string_view text) {
    static const auto nothing = pattern("0+|none|no|never");
    static const auto bare = pattern(R"(\d+(?:\.\d+)?)");
    static const auto on_a_clock = pattern(R"((\d+):([0-5]\d)(?::([0-5]\d(?:\.\d+)?))?)");
    const auto typed = plain_spacing(text);
    if (std::regex_match(typed, nothing)) {
        return {};
    }
    if (std::regex_match(typed, bare)) {
        throw bad_input("\"{0}\" needs a unit: write {1} or {2}.", typed, typed + "m", typed + "h");
    }
    auto length = sum_of_units(typed);
    if (Match match; std::regex_match(typed, match, on_a_clock)) {
        length = std::chrono::hours{1} * std::stod(match[1]) + std::chrono::minutes{number(match[2])} +
                 Seconds{match[3].matched ? std::stod(match[3]) : 0};
    }
    if (!length) {
        throw bad_input("\"{0}\" is not a length of time. Write it as 3h, 90m, 1h30m or 2:30.", typed);
    }
    if (*length > max_duration) {
        throw bad_input("\"{0}\" is longer than a year.", typed);
    }
    return std::chrono::round<Duration>(*length);
}

std::string format_time(Time time, std::string_view zone) {
    const auto seconds = std::chrono::floor<std::chrono::seconds>(time);
    const bool whole_minute = seconds == std::chrono::floor<std::chrono::minutes>(time);
    auto text = cctz::format(whole_minute ? "%Y-%m-%d %H:%M UTC%Ez" : "%Y-%m-%d %H:%M:%S UTC%Ez", seconds,
                             load_zone(std::string{zone}));
    boost::erase_last(text, "+00:00");
    return text;
}

std::string format_iso(Time time) {
    return cctz::format("%Y-%m-%dT%H:%M:%E3SZ", time, cctz::utc_time_zone());
}

std::string format_duration(Duration duration) {
    const std::chrono::hh_mm_ss parts{duration};
    std::string text;
    if (parts.hours().count() != 0) {
        text += fmt::format("{}h", parts.hours().count());
    }
    if (parts.minutes().count() != 0) {
        text += fmt::format("{}m", parts.minutes().count());
    }
    if (const Seconds seconds = parts.seconds() + parts.subseconds(); seconds.count() != 0) {
        text += fmt::format("{:g}s", seconds.count());
    }
    return text.empty() ? "0" : text;
}

}  // namespace gavel::contest
