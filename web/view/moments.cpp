#include "web/view/moments.hpp"

#include <boost/json/object.hpp>
#include <fmt/format.h>
#include <unicode/smpdtfmt.h>

#include <chrono>
#include <map>
#include <memory>
#include <stdexcept>

#include "judge/model/dates.hpp"
#include "support/html.hpp"

namespace gavel::web {
namespace {

using CalendarDay = std::chrono::sys_days;

CalendarDay day_in_zone(Time time, std::string_view zone) {
    return std::chrono::floor<std::chrono::days>(time + dates::offset_at(time, zone));
}

// "UTC", "UTC+8", "UTC−3:30".
std::string offset_text(std::chrono::seconds offset) {
    const std::chrono::hh_mm_ss parts{offset};
    if (offset == std::chrono::seconds::zero()) {
        return "UTC";
    }
    return fmt::format("UTC{}{}{}", parts.is_negative() ? "−" : "+", parts.hours().count(),
                       parts.minutes().count() > 0 ? fmt::format(":{:02}", parts.minutes().count()) : "");
}

// ICU names the day and the month. Its own order of them changes between releases, so the pattern is translated.
std::string date_words(Locale locale, CalendarDay day, bool with_year) {
    // A formatter is slow to make, and not for two threads at once.
    thread_local std::map<std::pair<Locale, bool>, std::unique_ptr<icu::SimpleDateFormat>> formatters;
    auto& formatter = formatters[{locale, with_year}];
    if (!formatter) {
        const auto pattern = translate(locale, with_year ? translatable("EEEE d MMMM y") : translatable("EEEE d MMMM"));
        UErrorCode status = U_ZERO_ERROR;
        const auto language = icu::Locale::forLanguageTag(std::string{tag_of(locale)}, status);
        auto made = std::make_unique<icu::SimpleDateFormat>(icu::UnicodeString::fromUTF8(pattern), language, status);
        if (U_FAILURE(status) != 0) {
            throw std::runtime_error{fmt::format("ICU cannot format dates: {}", u_errorName(status))};
        }
        made->setTimeZone(*icu::TimeZone::getGMT());
        formatter = std::move(made);
    }
    icu::UnicodeString words;
    std::string text;
    formatter->format(std::chrono::duration<UDate, std::milli>{day.time_since_epoch()}.count(), words);
    return words.toUTF8String(text);
}

bool needs_zone(const TimeReader& reader, Time time, std::string_view zone) {
    const auto offset = dates::offset_at(time, zone);
    const auto before = dates::offset_at(time - std::chrono::days{1}, zone);
    const auto step_back = before - dates::offset_at(time + std::chrono::days{1}, zone);
    const bool comes_twice = step_back > std::chrono::seconds::zero() &&
                             dates::offset_at(offset == before ? time + step_back : time - step_back, zone) != offset;
    return comes_twice || offset != dates::offset_at(time, reader.site_zone);
}

struct SpokenTime {
    std::string dated;     // True on any day.
    std::string relative;  // Empty unless it is yesterday, today or tomorrow, and has no zone.
    bool has_zone = false;
};

SpokenTime spoken_time(const TimeReader& reader, Time time, std::string_view zone) {
    const auto said = [&](std::string_view english, const auto&... parts) {
        return fmt::format(fmt::runtime(translate(reader.locale, english)), parts...);
    };
    const CalendarDay day = day_in_zone(time, zone);
    const CalendarDay today = day_in_zone(reader.now, zone);
    const bool other_year = std::chrono::year_month_day{day}.year() != std::chrono::year_month_day{today}.year();
    const auto clock = dates::format_in_zone("%H:%M", time, zone);
    SpokenTime spoken{.dated = said(translatable("{0} at {1}"), date_words(reader.locale, day, other_year), clock),
                      .has_zone = needs_zone(reader, time, zone)};
    if (spoken.has_zone) {
        spoken.dated += " " + offset_text(dates::offset_at(time, zone));
    } else if (day == today) {
        spoken.relative = said(translatable("today at {0}"), clock);
    } else if (day == today + std::chrono::days{1}) {
        spoken.relative = said(translatable("tomorrow at {0}"), clock);
    } else if (day == today - std::chrono::days{1}) {
        spoken.relative = said(translatable("yesterday at {0}"), clock);
    }
    return spoken;
}

}  // namespace

boost::json::value time_data(Time time, std::string_view zone) {
    return boost::json::object{{"moment", time.time_since_epoch().count()}, {"moment_zone", zone}};
}

std::string time_words(const TimeReader& reader, Time time, std::string_view zone) {
    const auto spoken = spoken_time(reader, time, zone);
    return spoken.relative.empty() ? spoken.dated : spoken.relative;
}

std::string time_html(const TimeReader& reader, Time time, std::string_view zone) {
    const auto spoken = spoken_time(reader, time, zone);
    const auto offset = dates::offset_at(time, zone);
    std::string html =
        fmt::format(R"(<time datetime="{}" title="{} {}")", dates::format_in_zone("%Y-%m-%dT%H:%M:%SZ", time, "UTC"),
                    dates::format_in_zone("%Y-%m-%d %H:%M:%S", time, zone), offset_text(offset));
    if (!spoken.has_zone) {
        html += fmt::format(R"( data-offset="{}" data-zone="{}")", offset.count(), offset_text(offset));
    }
    if (!spoken.relative.empty()) {
        const Time midnight = day_in_zone(reader.now, zone) + std::chrono::days{1};
        const Time day_ends = midnight - dates::offset_at(midnight - dates::offset_at(reader.now, zone), zone);
        html += fmt::format(R"( data-until="{}" data-dated=")", day_ends.time_since_epoch().count());
        append_html(html, spoken.dated);
        html += '"';
    }
    html += '>';
    append_html(html, spoken.relative.empty() ? spoken.dated : spoken.relative);
    return html + "</time>";
}

}  // namespace gavel::web
