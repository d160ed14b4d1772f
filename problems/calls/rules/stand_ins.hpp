// A grammar knows printable ASCII. Each other character of some texts gets a stand-in that those texts do not use.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace gavel::problems::calls {

// Each character's bytes.
[[nodiscard]] std::vector<std::string_view> characters_of(std::string_view text);

class StandIns {
public:
    StandIns() = default;
    explicit StandIns(std::span<const std::string_view> texts);

    // Empty if the text has a stand-in itself, or another character that needs one.
    [[nodiscard]] std::optional<std::string> encoded(std::string_view text) const;
    [[nodiscard]] std::string decoded(std::string_view text) const;

private:
    std::map<std::string, char, std::less<>> stand_ins_;
    std::map<char, std::string> originals_;
};

}  // namespace gavel::problems::calls
