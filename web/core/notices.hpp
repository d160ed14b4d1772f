// What the layout tells a user of, on whatever page she is.
#pragma once

#include <string>

#include "judge/contest/clarification.hpp"
#include "judge/contest/contest.hpp"
#include "web/core/context.hpp"
#include "web/view/template.hpp"

namespace gavel::web {

// For the partial contests/news_item.
[[nodiscard]] Data news_item_data(Context& ctx, const contest::Contest& work, const contest::Clarification& item);

// Leaves out Context::framing_work, whose news the page has.
[[nodiscard]] std::string notices_html(Context& ctx);

}  // namespace gavel::web
