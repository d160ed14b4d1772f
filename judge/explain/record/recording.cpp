#include "judge/explain/record/recording.hpp"

#include <algorithm>

#include "support/strings.hpp"

namespace gavel::explain {

bool Recording::ran(int line, std::string_view file) const {
    return std::ranges::any_of(
        lines, [&](const SourceLine& one) { return one.line == line && (file.empty() || one.file == file); });
}

std::optional<std::size_t> Recording::step_printing(std::size_t byte) const {
    const auto step = std::ranges::find_if(steps, [&](const Step& one) { return one.printed > byte; });
    return step == steps.end() ? std::nullopt : std::optional{static_cast<std::size_t>(step - steps.begin())};
}

std::string_view Recording::unread(std::string_view input) const {
    return trimmed(input.substr(std::min(read, input.size())));
}

}  // namespace gavel::explain
