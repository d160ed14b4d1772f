// A page that contests and homework both have, within the frame of whichever it belongs to.
#pragma once

#include <functional>
#include <string_view>

#include "judge/contest/contest.hpp"
#include "web/core/live.hpp"
#include "web/core/page.hpp"

namespace gavel::web {

// Renders a template that starts with the partial classes/work_head.
[[nodiscard]] http::Response render_work_page(Context& ctx, const contest::Contest& work, std::string_view tab,
                                              const Page& page, Data data);

// The frame's regions, with those that `add` adds after anything happens in the work.
using WorkRegions = std::function<void(Context&, LiveView&)>;
[[nodiscard]] http::Response live_work_page(Context& ctx, const contest::Contest& work, std::string_view tab,
                                            const WorkRegions& add);

}  // namespace gavel::web
