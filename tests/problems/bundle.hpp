// Several files in one text, where a line "==> path" starts each.
#pragma once

#include <algorithm>
#include <map>
#include <string>
#include <string_view>

namespace gavel::tests {

inline std::map<std::string, std::string> unbundle(std::string_view text) {
    constexpr std::string_view mark = "==> ";
    std::map<std::string, std::string> files;
    for (auto start = text.find(mark); start != std::string_view::npos;) {
        const auto body = std::min(text.find('\n', start), text.size() - 1) + 1;
        const auto next = text.find(mark, body);
        const auto name = text.substr(start + mark.size(), body - start - mark.size());
        files[std::string{name.substr(0, name.find('\n'))}] = text.substr(body, next - body);
        start = next;
    }
    return files;
}

}  // namespace gavel::tests
