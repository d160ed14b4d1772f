// Times and lengths of time, as people type and read them. What cannot be read is a Refused that says why.
//
// A zone is named "UTC", by an offset such as "+08:00", or as in the tz database ("Asia/Shanghai").
// "localtime" is this machine's zone.
#pragma once

#include <chrono>
#include <string>
#include <string_view>

#include "judge/model/time.hpp"

namespace gavel::dates {

using Duration = std::chrono::milliseconds;

inline constexpr Duration max_duration = std::chrono::days{366};

struct ZonedTime {
    Time time;
    std::string zone;
};

// Reads "2027-01-09 14:00", "9 Jan 2027 2pm", "2027年1月9日 14:00", "14:00" (today), "Friday 9:00", "now", "+10m"
// and the like. Without a zone at its end, the text is in `default_zone`. A date such as 01/02/2027, and a time that
// a change of the clocks skips or repeats, are refused. "+7d" is a Shift from now.
[[nodiscard]] ZonedTime parse_time(std::string_view text, Time now, std::string_view default_zone);

// The same, but a day without a time, or with 23:59, means its last second.
[[nodiscard]] ZonedTime parse_deadline(std::string_view text, Time now, std::string_view default_zone);

// Reads "3h", "90 minutes", "1h30m", "1.5h", "2:30", "5:00:00", "0" and "none". Any other bare number is refused.
[[nodiscard]] Duration parse_duration(std::string_view text);

// A move in time. Its days are those of the calendar: they keep the time of day when the clocks change.
struct Shift {
    std::chrono::days days{};
    Duration rest{};
};

// A length with or without a sign, such as "-1w" or "2d12h".
[[nodiscard]] Shift parse_shift(std::string_view text);
[[nodiscard]] Time shifted(Time time, const Shift& shift, std::string_view zone);

// The name of a zone that was typed as "utc+8", "Z", "+0800" or "Asia/Shanghai".
[[nodiscard]] std::string parse_zone(std::string_view text);

// "2027-01-09 14:00 UTC+08:00", with seconds unless they are zero. parse_time() reads it back.
[[nodiscard]] std::string format_time(Time time, std::string_view zone);
// The same, without any fraction of a second.
[[nodiscard]] std::string format_whole_seconds(Time time, std::string_view zone);

// For a form's field: "2027-01-09 14:00 Europe/Berlin", without a name for this machine's zone. An offset would be
// wrong once the date is edited across a change of the clocks.
[[nodiscard]] std::string editable_time(Time time, std::string_view zone);

// How far the zone's clocks are ahead of UTC at that time.
[[nodiscard]] std::chrono::seconds offset_at(Time time, std::string_view zone);

// By a pattern of strftime's, in which %Ez is the offset.
[[nodiscard]] std::string format_in_zone(const std::string& pattern, Time time, std::string_view zone);

// "2027-01-09T06:00:00.000Z".
[[nodiscard]] std::string format_iso(Time time);

// "1h30m", or "0". parse_duration() reads it back.
[[nodiscard]] std::string format_duration(Duration duration);
// The same for people, who have no use for the milliseconds of a contest that was ended by hand.
[[nodiscard]] std::string format_whole_seconds(Duration duration);

}  // namespace gavel::dates
