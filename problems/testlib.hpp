// testlib.h, the header that most checkers include and few packages ship.
#pragma once

#include <filesystem>
#include <optional>
#include <string_view>

namespace gavel::problems {

[[nodiscard]] bool includes_testlib(std::string_view source);

// Both are false for a copy that was changed for DOMjudge, CMS or HUSTOJ, which takes its arguments in another order or
// exits otherwise.
[[nodiscard]] bool holds_pasted_testlib(std::string_view source);
[[nodiscard]] bool is_stock_testlib_file(const std::filesystem::path& file);

// Such a copy anywhere below the folder. Follows no link.
[[nodiscard]] std::optional<std::filesystem::path> find_stock_testlib(const std::filesystem::path& folder);

}  // namespace gavel::problems
