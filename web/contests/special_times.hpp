// Extra time and sittings of one's own, as the pages of a contest show and set them.
#pragma once

#include "judge/service/contests/special_times.hpp"
#include "web/core/form_version.hpp"
#include "web/core/page.hpp"

namespace gavel::web {

// For the partial contests/entrant_time, whose fields these are.
[[nodiscard]] Facts time_facts(const Context& ctx, const contest::Contest& contest, const contest::Terms& terms);
// What the posted fields change of those terms.
[[nodiscard]] service::TimeForm changed_time(const http::Request& request, const contest::Contest& contest,
                                             const contest::Terms& terms);

// When her time begins and ends.
[[nodiscard]] std::string time_sentence(const Context& ctx, const contest::Contest& contest,
                                        const contest::Entrant& entrant);

// For the partial contests/time_badges.
[[nodiscard]] Data special_time_data(const Context& ctx, const contest::Terms& terms);

// For the partial contests/holding: those for whom the results wait. Null if there are none, as in homework.
[[nodiscard]] boost::json::value holding_data(Context& ctx, const contest::Contest& work);

}  // namespace gavel::web
