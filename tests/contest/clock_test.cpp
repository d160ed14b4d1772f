#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "judge/model/dates.hpp"
#include "tests/contest/records.hpp"

namespace gavel::contest {
namespace {

using Pairs = std::vector<std::pair<std::string_view, std::string_view>>;

TEST(Clock, ReadsTimesAsPeopleTypeThem) {
    for (const auto& [typed, utc] : Pairs{
             {"2027-01-09 14:00", "2027-01-09T06:00:00.000Z"},
             {" 2027/1/9  14:00:30 ", "2027-01-09T06:00:30.000Z"},
             {"2027-01-09T14:00", "2027-01-09T06:00:00.000Z"},
             {"2027-01-09T09:00+08:00", "2027-01-09T01:00:00.000Z"},
             {"2027-01-09T14:00:00.123456Z", "2027-01-09T14:00:00.123Z"},
             {"2027-01-09T14:00:00.004-05", "2027-01-09T19:00:00.004Z"},
             {"2027-01-09 14:00 +0530", "2027-01-09T08:30:00.000Z"},
             {"2027-01-09 14:00 utc+8", "2027-01-09T06:00:00.000Z"},
             {"2027-07-09 14:00 Europe/Amsterdam", "2027-07-09T12:00:00.000Z"},
             {"2027-01-09 14:00 America/New_York", "2027-01-09T19:00:00.000Z"},
             {"9 Jan 2027 2pm", "2027-01-09T06:00:00.000Z"},
             {"Sat, January 9th, 2027 at 12:30 AM UTC", "2027-01-09T00:30:00.000Z"},
             {"2027年1月9日14：00", "2027-01-09T06:00:00.000Z"},
             {"2027年1月9日 下午2:00", "2027-01-09T06:00:00.000Z"},
             {"13/01/2027 14:00", "2027-01-13T06:00:00.000Z"},
             {"1/13/2027 14:00", "2027-01-13T06:00:00.000Z"},
             {"21:00", "2027-01-09T13:00:00.000Z"},
             {"tomorrow 9:00", "2027-01-10T01:00:00.000Z"},
             {"Monday 9:00", "2027-01-11T01:00:00.000Z"},
             {"sat 23:00", "2027-01-09T15:00:00.000Z"},
             {"9-Sept-2027, 2:30 p.m. GMT-3:30", "2027-09-09T18:00:00.000Z"},
             {"Jan. 22nd 2027 12pm", "2027-01-22T04:00:00.000Z"},
             {"1. Feb 2027 0:00:01,5", "2027-01-31T16:00:01.500Z"},
             {"02.02.2027 8:00", "2027-02-02T00:00:00.000Z"},
             {"明天晚上8:00", "2027-01-10T12:00:00.000Z"},
             {"NOW", "2027-01-09T12:00:00.000Z"},
             {"+10m", "2027-01-09T12:10:00.000Z"},
             {"now - 1h30m", "2027-01-09T10:30:00.000Z"},
             {"in 2 days", "2027-01-11T12:00:00.000Z"},
         }) {
        EXPECT_EQ(complaint_of([text = typed] { return dates::parse_time(text, noon, "Asia/Shanghai"); }),
                  "no complaint");
        EXPECT_EQ(dates::format_iso(dates::parse_time(typed, noon, "Asia/Shanghai").time), utc) << typed;
    }
}

TEST(Clock, NamesWhatIsWrongWithATime) {
    for (const auto& [typed, cause] : Pairs{
             {"01/02/2027 14:00", "write 2027-02-01 or 2027-01-02"},
             {"2027-02-30 14:00", "not a real date"},
             {"99999999999999-01-09 14:00", "not a real date"},
             {"1969-12-31 14:00", "not a real date"},
             {"2027-01-09 13:00 am", "not a time"},
             {"2027-01-09 14:00 +15", "not a time zone"},
             {"2027-01-09 14:00 /etc/localtime", "not a time zone"},
             {"2027-01-09", "not a time"},
             {"2027-01-09 25:00", "not a time"},
             {"2027-01-09 14:60", "not a time"},
             {"", "not a time"},
             {"2027-01-09 14:00 CST", "\"CST\" is not a time zone"},
             {"2027-01-09 14:00 Asia/Atlantis", "not a time zone"},
             {"2027-01-09 14:00 ../../etc/localtime", "not a time zone"},
             {"2027-03-28 02:30 Europe/Amsterdam", "clocks change"},
             {"2027-10-31 02:30 Europe/Amsterdam", "clocks change"},
             {"+10", "needs a unit: write 10d or 10h"},
         }) {
        EXPECT_THAT(complaint_of([text = typed] { return dates::parse_time(text, noon, "UTC"); }),
                    testing::HasSubstr(cause))
            << typed;
    }
}

TEST(Clock, ADeadlineWithoutATimeIsTheEndOfItsDay) {
    for (const auto& [typed, utc] : Pairs{{"2027-01-16", "2027-01-16T15:59:59.000Z"},
                                          {"Friday", "2027-01-15T15:59:59.000Z"},
                                          {"2027年1月16日", "2027-01-16T15:59:59.000Z"},
                                          {"2027-01-16 8:00", "2027-01-16T00:00:00.000Z"},
                                          {"2027-01-16 23:59", "2027-01-16T15:59:59.000Z"},
                                          {"16 Jan 2027 11:59pm", "2027-01-16T15:59:59.000Z"},
                                          {"2027-01-16 23:59:00", "2027-01-16T15:59:00.000Z"},
                                          // The last hour of these days is repeated, and skipped.
                                          {"2027-04-03 America/Santiago", "2027-04-04T03:59:59.000Z"},
                                          {"2027-03-27 America/Nuuk", "2027-03-28T00:59:59.000Z"},
                                          {"+1w", "2027-01-16T12:00:00.000Z"}}) {
        EXPECT_EQ(dates::format_iso(dates::parse_deadline(typed, noon, "Asia/Shanghai").time), utc) << typed;
    }
}

TEST(Clock, DaysAndWeeksAreThoseOfTheCalendar) {
    for (const auto& [typed, shown] : Pairs{{"+100d", "2027-04-19 13:00 UTC+02:00"},
                                            {"in 15 weeks", "2027-04-24 13:00 UTC+02:00"},
                                            {"+100.5d 1h", "2027-04-20 02:00 UTC+02:00"},
                                            {"-100d", "2026-10-01 13:00 UTC+02:00"},
                                            {"+2400h", "2027-04-19 14:00 UTC+02:00"}}) {
        EXPECT_EQ(dates::format_time(dates::parse_time(typed, noon, "Europe/Berlin").time, "Europe/Berlin"), shown)
            << typed;
    }
}

TEST(Clock, AFormsDeadlineReadsBackInItsZone) {
    for (const char* name : {"UTC", "+05:30", "localtime", "Europe/Berlin", "US/Eastern"}) {
        for (const char* typed : {"2027-07-01 18:00", "2027-01-16 23:59:00", "2027-01-16"}) {
            const auto [time, zone] = dates::parse_deadline(typed, noon, name);
            const auto again = dates::parse_deadline(dates::editable_time(time, zone), noon, "localtime");
            EXPECT_EQ(std::tie(again.time, again.zone), std::tie(time, zone)) << name << " " << typed;
        }
    }
}

TEST(Clock, ShowsATimeInTheZoneThatItWasTypedIn) {
    const auto [time, zone] = dates::parse_time("2027-01-09 09:00+08:00", noon, "UTC");
    EXPECT_EQ(dates::format_time(time, zone), "2027-01-09 09:00 UTC+08:00");
    EXPECT_EQ(dates::format_time(time + 5s, "UTC"), "2027-01-09 01:00:05 UTC");
    EXPECT_EQ(dates::parse_time(dates::format_time(time, "America/St_Johns"), noon, "UTC").time, time);
}

TEST(Clock, ReadsAndShowsDurations) {
    for (const auto& [typed, shown] : Pairs{{"3h", "3h"},
                                            {"90 Minutes", "1h30m"},
                                            {"1h 30m", "1h30m"},
                                            {"1.5h", "1h30m"},
                                            {"2:30", "2h30m"},
                                            {"5:00:01.5", "5h1.5s"},
                                            {"2d", "48h"},
                                            {"3小时20分钟", "3h20m"},
                                            {"none", "0"}}) {
        EXPECT_EQ(dates::format_duration(dates::parse_duration(typed)), shown) << typed;
        EXPECT_EQ(dates::parse_duration(shown), dates::parse_duration(typed)) << typed;
    }
    for (const auto& [typed, cause] : Pairs{{"180", "needs a unit"},
                                            {"-1h", "not a length"},
                                            {"1h30", "not a length"},
                                            {"2 months", "not a length"},
                                            {"99999999999999999999999h", "longer than a year"}}) {
        EXPECT_THAT(complaint_of([text = typed] { return dates::parse_duration(text); }), testing::HasSubstr(cause));
    }
}

}  // namespace
}  // namespace gavel::contest
