#include "judge/explain/record/recording.hpp"

#include <algorithm>

#include "support/strings.hpp"

namespace gavel::explain {

const Recording::Variable* Recording::Step::variable(std::string_view name) const {
    if (calls.empty()) {
        return nullptr;
    }
    for (const Call* call : {&calls.back(), &calls.front()}) {
        const auto found = std::ranges::find(call->variables.rbegin(), call->variables.rend(), name, &Variable::name);
        if (found != call->variables.rend()) {
            return &*found;
        }
    }
    return nullptr;
}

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

void Recording::leave_out_prompts(std::string_view judged) {
    std::string kept;
    std::vector<std::size_t> kept_before;  // For each byte of the output.
    for (std::string_view rest = output; !rest.empty();) {
        const std::string_view line = rest.substr(0, std::min(rest.find('\n'), rest.size()) + 1);
        const std::string_view bare = judged.substr(0, std::min(judged.find('\n'), judged.size()) + 1);
        rest.remove_prefix(line.size());
        judged.remove_prefix(bare.size());
        const bool prompts = line.ends_with(bare) && line.ends_with('\n') == bare.ends_with('\n');
        const std::size_t prompt_length = prompts ? line.size() - bare.size() : 0;
        kept_before.insert(kept_before.end(), prompt_length, kept.size());
        for (const char byte : line.substr(prompt_length)) {
            kept_before.push_back(kept.size());
            kept += byte;
        }
    }
    for (Step& step : steps) {
        step.printed = step.printed < kept_before.size() ? kept_before[step.printed] : kept.size();
    }
    output = std::move(kept);
}

}  // namespace gavel::explain
