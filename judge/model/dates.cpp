#include "judge/model/dates.hpp"

#include <boost/algorithm/string.hpp>
#include <cctz/civil_time.h>
#include <cctz/time_zone.h>
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "support/refusal.hpp"
#include "support/strings.hpp"

namespace gavel::dates {
namespace {

constexpr std::string_view local_zone = "localtime";

constexpr std::string_view decimal_digits = "0123456789";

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

using Words = std::initializer_list<std::string_view>;

// Removes the first of the words that the text begins with, in any letter case, and the blanks after it.
bool take_word(std::string& text, Words words) {
    const auto* found = std::ranges::find_if(words, [&](auto word) { return boost::istarts_with(text, word); });
    if (found != words.end()) {
        text = boost::trim_copy(text.substr(found->size()));
    }
    return found != words.end();
}

// What the text says in that format of cctz's, as if in UTC.
std::optional<Time> read_as(const std::string& format, const std::string& text) {
    // Whole seconds hold any year that can be typed; cctz's finer types would overflow.
    cctz::time_point<cctz::seconds> time;
    constexpr int last_year = 2999;
    const bool read = cctz::parse(format, text, cctz::utc_time_zone(), &time);
    return read && cctz::convert(time, cctz::utc_time_zone()).year() <= last_year ? std::optional<Time>{time}
                                                                                  : std::nullopt;
}

// Of "+8", "UTC+08:00", "-0530" and the like.
std::optional<cctz::seconds> offset_of(std::string text) {
    take_word(text, {"UTC", "GMT"});
    if (!text.starts_with('+') && !text.starts_with('-')) {
        return std::nullopt;
    }
    if (std::min(text.find(':'), text.size()) % 2 == 0) {
        text.insert(1, "0");
    }
    const auto midnight = read_as("%Ez", text);
    return midnight ? std::optional{std::chrono::floor<cctz::seconds>(Time{} - *midnight)} : std::nullopt;
}

[[noreturn]] void refuse_zone(std::string_view name) {
    throw bad_input("\"{0}\" is not a time zone. Write one such as +08:00, UTC or Asia/Shanghai.", name);
}

cctz::time_zone load_zone(const std::string& name) {
    if (const auto offset = offset_of(name)) {
        return cctz::fixed_time_zone(*offset);
    }
    // Only the C library reads every form of TZ, such as CST-8.
    cctz::time_zone zone;
    if (!cctz::load_time_zone(name == local_zone ? "libc:localtime" : name, &zone)) {
        refuse_zone(name);
    }
    return zone;
}

// When a zone's clocks show a reading. The two differ where a change of the clocks skips or repeats it.
struct Moments {
    Time earlier;
    Time later;
    bool skipped = false;
};

// From offsets alone, since cctz 2.3 takes every reading in the C library's zone for a repeated one.
Moments moments_of(cctz::civil_second reading, const cctz::time_zone& zone) {
    const auto as_utc = cctz::convert(reading, cctz::utc_time_zone());
    const auto by_offset_at = [&](std::chrono::days away) {
        return as_utc - cctz::seconds{zone.lookup(as_utc + away).offset};
    };
    const auto before = by_offset_at(std::chrono::days{-1});
    const auto after = by_offset_at(std::chrono::days{1});
    const bool shown_before = cctz::convert(before, zone) == reading;
    if (shown_before != (cctz::convert(after, zone) == reading)) {
        const Time only = shown_before ? before : after;
        return {only, only};
    }
    return {std::min(before, after), std::max(before, after), !shown_before};
}

bool ends_its_day(cctz::civil_second reading) {
    return cctz::civil_day{reading + 1} != cctz::civil_day{reading};
}

// The later of the two, unless that would put a day's end into the next day.
Time settled_moment(cctz::civil_second reading, const cctz::time_zone& zone) {
    const auto moments = moments_of(reading, zone);
    return moments.skipped && ends_its_day(reading) ? moments.earlier : moments.later;
}

// In lower case, with "9th" as "9" and names cut to three letters.
std::vector<std::string> words_of_date(std::string text) {
    for (const auto* mark : {"年", "月", "日", "号", "號"}) {
        boost::replace_all(text, mark, " ");
    }
    std::vector<std::string> words;
    boost::split(words, boost::to_lower_copy(text), boost::is_any_of(" ,./-"));
    for (auto& word : words) {
        if (const auto rest = word.substr(std::min(word.find_first_not_of(decimal_digits), word.size()));
            rest != word) {
            const bool is_suffix = rest == "st" || rest == "nd" || rest == "rd" || rest == "th" || rest == "t";
            word.resize(word.size() - (is_suffix ? rest.size() : 0));
        } else if (boost::all(word, boost::is_lower())) {
            word = word.substr(0, 3);
        }
    }
    std::erase_if(words, [](const auto& word) { return word.empty() || word == "at" || word == "t"; });
    return words;
}

cctz::civil_day read_day(const std::string& text, cctz::civil_day today, std::string_view typed) {
    constexpr std::array<std::string_view, 7> weekdays{"mon", "tue", "wed", "thu", "fri", "sat", "sun"};
    auto words = words_of_date(text);
    if (const auto* weekday = std::ranges::find(weekdays, words.empty() ? "" : words[0]); weekday != weekdays.end()) {
        if (words.size() == 1) {
            return cctz::next_weekday(today - 1, static_cast<cctz::weekday>(weekday - weekdays.begin()));
        }
        words.erase(words.begin());
    }
    const auto date = boost::join(words, "/");
    if (date.empty() || date == "tod" || date == "今天") {
        return today;
    }
    if (date == "tom" || date == "明天") {
        return today + 1;
    }
    std::vector<cctz::civil_day> days;
    for (const auto* format : {"%Y/%m/%d", "%d/%b/%Y", "%b/%d/%Y", "%d/%m/%Y", "%m/%d/%Y"}) {
        if (const auto time = read_as(format, date); time >= Time{}) {
            days.emplace_back(cctz::convert(*time, cctz::utc_time_zone()));
        }
    }
    if (days.empty()) {
        throw bad_input("\"{0}\" is not a real date between 1970 and 2999.", typed);
    }
    if (days.front() != days.back()) {
        const auto iso = [](cctz::civil_day day) {
            return fmt::format("{}-{:02}-{:02}", day.year(), day.month(), day.day());
        };
        throw bad_input("The date {0} is ambiguous: write {1} or {2}.", boost::trim_copy(text), iso(days.front()),
                        iso(days.back()));
    }
    return days.front();
}

struct TimeParts {
    std::string date;
    std::optional<Duration> time_of_day;  // Empty if no clock shows it.
    bool has_seconds = false;
    std::string zone;
};

// Cuts the text at its time of day: the first number that has a colon, or "am" or "pm" after it.
std::optional<TimeParts> cut_at_time_of_day(const std::string& text) {
    using namespace std::chrono_literals;
    for (auto begin = text.find_first_of(decimal_digits); begin != std::string::npos;) {
        auto end = std::min(text.find_first_not_of(decimal_digits, begin), text.size());
        end = text[end] == ':' ? std::min(text.find_first_not_of("0123456789:.,", end), text.size()) : end;
        TimeParts parts{.date = boost::trim_copy(text.substr(0, begin)), .zone = boost::trim_copy(text.substr(end))};
        bool morning =
            !boost::istarts_with(parts.zone, "America") && take_word(parts.zone, {"a.m.", "a.m", "am.", "am"});
        bool afternoon = take_word(parts.zone, {"p.m.", "p.m", "pm.", "pm"});
        const auto clock = boost::replace_all_copy(text.substr(begin, end - begin), ",", ".");
        begin = text.find_first_of(decimal_digits, end);
        if (!morning && !afternoon && clock.find(':') == std::string::npos) {
            continue;
        }
        for (const std::string_view half : {"上午", "下午", "晚上"}) {
            if (parts.date.ends_with(half)) {
                parts.date.erase(parts.date.size() - half.size());
                (half == "上午" ? morning : afternoon) = true;
            }
        }
        parts.has_seconds = std::ranges::count(clock, ':') > 1;
        for (const auto* format : {"%H:%M:%E*S", "%H:%M", "%H"}) {
            if (Time time;
                cctz::parse(format, clock, cctz::utc_time_zone(), &time) && !(morning && time >= Time{13h})) {
                const auto length = time.time_since_epoch();
                parts.time_of_day = morning || afternoon ? length % 12h + (afternoon ? 12h : 0h) : length;
            }
        }
        return parts;
    }
    return std::nullopt;
}

std::optional<Time> relative_time(std::string text, Time now, std::string_view zone) {
    if (take_word(text, {"now", "现在", "現在"}) && text.empty()) {
        return now;
    }
    if (text.starts_with('-') || text.starts_with('+') || take_word(text, {"in "})) {
        return shifted(now, parse_shift(text), zone);
    }
    return std::nullopt;
}

enum class Meaning { moment, deadline };

ZonedTime read_time(const std::string& typed, Time now, std::string_view default_zone, Meaning meaning) {
    using namespace std::chrono_literals;
    if (const auto time = relative_time(typed, now, default_zone)) {
        return {*time, parse_zone(default_zone)};
    }
    constexpr Duration last_minute = 23h + 59min;
    auto parts = cut_at_time_of_day(typed);
    if (meaning == Meaning::deadline && !parts && !typed.empty()) {
        const auto last_word = typed.substr(typed.rfind(' ') + 1);
        const bool zoned = boost::contains(last_word, "/") && boost::all(last_word, !boost::is_digit());
        parts = {.date = typed.substr(0, typed.size() - (zoned ? last_word.size() : 0)),
                 .time_of_day = last_minute,
                 .zone = zoned ? last_word : ""};
    }
    if (!parts || !parts->time_of_day) {
        throw bad_input("\"{0}\" is not a time. Write it as 2027-01-09 14:00, now or +10m.", typed);
    }
    const auto name = parse_zone(parts->zone.empty() ? default_zone : parts->zone);
    const auto zone = load_zone(name);
    const cctz::civil_second midnight{read_day(parts->date, cctz::civil_day{cctz::convert(now, zone)}, typed)};
    const auto seconds = std::chrono::floor<std::chrono::seconds>(*parts->time_of_day);
    const bool whole_minute = meaning == Meaning::deadline && parts->time_of_day == last_minute && !parts->has_seconds;
    const auto reading = midnight + (seconds + (whole_minute ? 59s : 0s)).count();
    if (const auto moments = moments_of(reading, zone); moments.earlier != moments.later && !ends_its_day(reading)) {
        throw bad_input("The clocks change at \"{0}\", so it is ambiguous. Add an offset such as +02:00.", typed);
    }
    return {settled_moment(reading, zone) + (*parts->time_of_day - seconds), name};
}

// In floating point, so that no count of digits overflows.
using Seconds = std::chrono::duration<double>;

std::optional<double> take_amount(std::string& text) {
    const auto end = std::min(text.find_first_not_of("0123456789."), text.size());
    const auto amount = parse_number<double>(text.substr(0, end));
    text = boost::trim_copy(text.substr(end));
    return amount;
}

std::optional<Seconds> take_unit(std::string& text) {
    using namespace std::chrono;
    if (take_word(text, {"weeks", "week", "w", "周", "週"})) {
        return weeks{1};
    }
    if (take_word(text, {"days", "day", "d", "天"})) {
        return days{1};
    }
    if (take_word(text, {"hours", "hour", "hrs", "hr", "h", "小时", "小時"})) {
        return hours{1};
    }
    if (take_word(text, {"minutes", "minute", "mins", "min", "m", "分钟", "分鐘", "分"})) {
        return minutes{1};
    }
    return take_word(text, {"seconds", "second", "secs", "sec", "s", "秒"}) ? std::optional{Seconds{1}} : std::nullopt;
}

struct Length {
    Seconds all{};
    Seconds in_days{};  // The part that was typed as days and weeks.
};

std::optional<Length> sum_of_units(std::string text) {
    Length sum;
    do {
        const auto amount = take_amount(text);
        const auto unit = take_unit(text);
        if (!amount || !unit) {
            return std::nullopt;
        }
        sum.all += *amount * *unit;
        sum.in_days += *unit >= std::chrono::days{1} ? *amount * *unit : Seconds{};
        take_word(text, {","});
    } while (!text.empty());
    return sum;
}

// As in 2:30 or 100:05:30.5.
std::optional<Length> length_on_a_clock(std::string text) {
    const auto hours = take_amount(text);
    for (const auto* format : {":%M", ":%M:%E*S"}) {
        if (Time rest; hours && text.size() > 2 && cctz::parse(format, text, cctz::utc_time_zone(), &rest)) {
            return Length{.all = *hours * std::chrono::hours{1} + rest.time_since_epoch()};
        }
    }
    return std::nullopt;
}

// `likely_unit` is suggested beside hours where a unit is missing.
Length read_length(const std::string& typed, char likely_unit) {
    auto rest = typed;
    const auto amount = take_amount(rest);
    if ((amount ? *amount == 0 : take_word(rest, {"none", "no", "never"})) && rest.empty()) {
        return {};
    }
    if (amount && rest.empty()) {
        throw bad_input("\"{0}\" needs a unit: write {1} or {2}.", typed, typed + likely_unit, typed + "h");
    }
    const auto length = rest.starts_with(':') ? length_on_a_clock(typed) : sum_of_units(typed);
    if (!length) {
        throw bad_input("\"{0}\" is not a length of time. Write it as 3h, 90m, 1h30m or 2:30.", typed);
    }
    if (length->all > max_duration) {
        throw bad_input("\"{0}\" is longer than a year.", typed);
    }
    return *length;
}

}  // namespace

std::string parse_zone(std::string_view text) {
    using namespace std::chrono_literals;
    auto name = plain_spacing(text);
    if (const auto offset = offset_of(name); offset && std::chrono::abs(*offset) < 15h) {
        return cctz::format("%Ez", Time{}, cctz::fixed_time_zone(*offset));
    }
    if (auto rest = name; take_word(rest, {"Z", "UTC", "GMT"}) && rest.empty()) {
        return "UTC";
    }
    // Nothing that could lead out of the tz database; a slash, because CST names three zones.
    if (name != local_zone && (name.starts_with('/') || !boost::contains(name, "/") ||
                               !boost::all(name, boost::is_alnum() || boost::is_any_of("/_+-")))) {
        refuse_zone(name);
    }
    load_zone(name);
    return name;
}

ZonedTime parse_time(std::string_view text, Time now, std::string_view default_zone) {
    return read_time(plain_spacing(text), now, default_zone, Meaning::moment);
}

ZonedTime parse_deadline(std::string_view text, Time now, std::string_view default_zone) {
    return read_time(plain_spacing(text), now, default_zone, Meaning::deadline);
}

Duration parse_duration(std::string_view text) {
    return std::chrono::round<Duration>(read_length(plain_spacing(text), 'm').all);
}

Shift parse_shift(std::string_view text) {
    auto typed = plain_spacing(text);
    const int sign = typed.starts_with('-') ? -1 : 1;
    take_word(typed, {"-", "+"});
    const auto length = read_length(typed, 'd');
    const auto days = std::chrono::floor<std::chrono::days>(length.in_days);
    return {sign * days, sign * std::chrono::round<Duration>(length.all - days)};
}

Time shifted(Time time, const Shift& shift, std::string_view zone_name) {
    if (shift.days.count() == 0) {
        return time + shift.rest;
    }
    const auto zone = load_zone(parse_zone(zone_name));
    const auto second = std::chrono::floor<std::chrono::seconds>(time);
    const auto reading = cctz::convert(second, zone) + std::chrono::seconds{shift.days}.count();
    return settled_moment(reading, zone) + (time - second) + shift.rest;
}

std::chrono::seconds offset_at(Time time, std::string_view zone) {
    const auto second = std::chrono::floor<std::chrono::seconds>(time);
    return std::chrono::seconds{load_zone(std::string{zone}).lookup(second).offset};
}

std::string format_in_zone(const std::string& pattern, Time time, std::string_view zone) {
    return cctz::format(pattern, std::chrono::floor<std::chrono::seconds>(time), load_zone(std::string{zone}));
}

std::string format_time(Time time, std::string_view zone) {
    auto text = format_in_zone("%Y-%m-%d %H:%M:%S UTC%Ez", time, zone);
    boost::replace_first(text, ":00 ", " ");
    boost::erase_last(text, "+00:00");
    return text;
}

std::string editable_time(Time time, std::string_view zone) {
    auto text = format_in_zone("%Y-%m-%d %H:%M:%S", time, zone);
    if (text.ends_with(":00") && !text.ends_with("23:59:00")) {
        boost::erase_last(text, ":00");
    }
    return zone == local_zone ? text : fmt::format("{} {}{}", text, offset_of(std::string{zone}) ? "UTC" : "", zone);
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

std::string format_whole_seconds(Time time, std::string_view zone) {
    return format_time(std::chrono::floor<std::chrono::seconds>(time), zone);
}

std::string format_whole_seconds(Duration duration) {
    return format_duration(std::chrono::floor<std::chrono::seconds>(duration));
}

}  // namespace gavel::dates
