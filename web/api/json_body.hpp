// Reads the JSON that an API client posts. Each throws what the router turns into a 4xx.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "web/core/route.hpp"
#include "web/view/template.hpp"

namespace gavel::web {

[[nodiscard]] Data json_body(const Context& ctx, const Request& request);

// Null counts as missing.
[[nodiscard]] std::optional<std::string> optional_member(const Data& object, std::string_view name);
[[nodiscard]] std::string required_member(const Data& object, std::string_view name);

// Throws Refused unless it is a list of at least one object.
[[nodiscard]] std::vector<const Data*> listed_objects(const Data& object, std::string_view name);

}  // namespace gavel::web
