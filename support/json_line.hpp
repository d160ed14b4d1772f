// JSON for people and their programs.
#pragma once

#include <boost/json/value.hpp>

#include <string>

namespace gavel {

// One line with its end, in valid UTF-8 whatever bytes the strings hold.
[[nodiscard]] std::string json_line(boost::json::value value);

// Boost.JSON would write 100 as 1E2.
[[nodiscard]] boost::json::value json_number(double number);

}  // namespace gavel
