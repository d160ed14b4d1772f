// The frame that all admin pages share.
#pragma once

#include <string_view>

#include "web/core/live.hpp"
#include "web/core/page.hpp"

namespace gavel::web {

// Renders a template that starts with the partial admin/tabs. `tab` is the address of the tab to mark.
[[nodiscard]] http::Response render_admin_page(Context& ctx, std::string_view tab, Page page, Data data);

// Like live_page, but the stream ends when its viewer is no longer an admin.
[[nodiscard]] http::Response live_admin_page(const Context& ctx, std::vector<store::Topic> topics,
                                             std::function<LiveView(Context&)> render);

// The same, for as long as its viewer is on the staff of any class.
[[nodiscard]] http::Response live_staff_page(const Context& ctx, std::vector<store::Topic> topics,
                                             std::function<LiveView(Context&)> render);

}  // namespace gavel::web
