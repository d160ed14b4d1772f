#include "web/view/moments.hpp"

#include <gmock/gmock.h>

#include <vector>

#include "judge/model/dates.hpp"

namespace gavel::web {
namespace {

Time moment_in_berlin(std::string_view text) {
    return dates::parse_time(text, Time{}, "Europe/Berlin").time;
}

TEST(Moments, ReadAsPeopleSayThem) {
    struct Case {
        std::string_view time;
        std::string_view words;
        Locale locale = Locale::en;
        std::string_view zone = "Europe/Berlin";
    };
    const std::vector<Case> cases{
        {"2027-01-11 18:00", "today at 18:00"},
        {"2027-01-12 23:59:59", "tomorrow at 23:59"},
        {"2027-01-10 23:59", "yesterday at 23:59"},
        {"2027-01-13 00:00", "Wednesday 13 January at 00:00"},
        {"2027-07-02 09:05", "Friday 2 July at 09:05"},
        {"2026-12-31 12:00", "Thursday 31 December 2026 at 12:00"},
        {"2027-01-12 23:59", "明天 23:59", Locale::zh_cn},
        {"2027-01-15 23:59", "1月15日星期五 23:59", Locale::zh_cn},
        {"2028-01-15 08:00", "2028年1月15日星期六 08:00", Locale::zh_tw},
        {"2027-01-11 18:00", "today at 18:00", Locale::en, "+01:00"},
        {"2027-01-11 18:00", "Tuesday 12 January at 01:00 UTC+8", Locale::en, "Asia/Shanghai"},
        {"2027-01-11 18:00", "Monday 11 January at 13:30 UTC−3:30", Locale::en, "America/St_Johns"},
        {"2027-10-31 01:59 +02:00", "Sunday 31 October at 01:59"},
        {"2027-10-31 02:30 +02:00", "Sunday 31 October at 02:30 UTC+2"},
        {"2027-10-31 02:30 +01:00", "Sunday 31 October at 02:30 UTC+1"},
        {"2027-10-31 03:00 +01:00", "Sunday 31 October at 03:00"},
    };
    // It is still the 10th in UTC.
    const Time now = moment_in_berlin("2027-01-11 00:30");
    for (const auto& [time, words, locale, zone] : cases) {
        EXPECT_EQ(time_words({locale, now, "Europe/Berlin"}, moment_in_berlin(time), zone), words) << time;
    }
}

TEST(Moments, KeepTheExactTimeAndSayWhenTodayEnds) {
    // The clocks go forward later on this day.
    const TimeReader reader{Locale::en, moment_in_berlin("2027-03-28 01:00"), "Europe/Berlin"};
    const auto html = time_html(reader, moment_in_berlin("2027-03-28 23:59:59"), "Europe/Berlin");
    const auto midnight = std::to_string(moment_in_berlin("2027-03-29 00:00").time_since_epoch().count());
    EXPECT_THAT(html, testing::StartsWith(R"(<time datetime="2027-03-28T21:59:59Z")"));
    EXPECT_THAT(html, testing::EndsWith(midnight + R"(" data-dated="Sunday 28 March at 23:59">today at 23:59</time>)"));
}

}  // namespace
}  // namespace gavel::web
