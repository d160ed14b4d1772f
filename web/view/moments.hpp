// Moments as people say them: "today at 18:00", "Friday 15 January at 23:59".
#pragma once

#include <boost/json/value.hpp>

#include <string>
#include <string_view>

#include "judge/model/time.hpp"
#include "web/view/locale.hpp"

namespace gavel::web {

// A template writes this value as a <time> element, so it cannot stand in an attribute.
[[nodiscard]] boost::json::value time_data(Time time, std::string_view zone);

struct TimeReader {
    Locale locale = Locale::en;
    Time now;
    std::string_view site_zone;
};

// The year is given if it is not this one. The zone is given if the site's clock reads otherwise, or the hour comes
// twice.
[[nodiscard]] std::string time_words(const TimeReader& reader, Time time, std::string_view zone);
// With what moments.js needs to replace "today" at midnight, and to name the zone to a reader who is in another.
[[nodiscard]] std::string time_html(const TimeReader& reader, Time time, std::string_view zone);

}  // namespace gavel::web
